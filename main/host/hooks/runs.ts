import type { HookCall } from '../../../shared/contract/clients'
import { type Agent, agentKey } from '../../domain/approvals/record'

const MOST_RUNS = 1000
const MOST_CALLS = 100

export interface ToolCall extends HookCall {
  /** The card that a rule made of it, before the client came to its own prompt. */
  ruleCardId?: string
  /** Set once the client has asked for permission. `hasDialog` means that its own prompt shows meanwhile. */
  prompt?: { cardId?: string; hasDialog: boolean }
  /** Its turn is over. */
  isOver?: boolean
}

/**
 * What the host remembers of one running client between its hooks. It is not stored, because after
 * a restart a stored prompt might be out of date.
 */
export class Run {
  latestPrompt?: string
  promptedAt?: number
  /** The client began the latest turn by itself. */
  isUnprompted = false
  isIdle = true
  /** Its waking hook can arrive after this, and must not then wait. */
  hasEnded = false
  /** Ends the hook that waits to wake this client. */
  waker?: AbortController
  /** The calls that the last event cut short. A client that is told to quit interrupts its turn, and then ends. */
  interrupted: ToolCall[] = []
  #change = new AbortController()
  #calls: ToolCall[] = []

  /** Aborts when the client next goes idle or back to work. */
  get changed(): AbortSignal {
    return this.#change.signal
  }

  setIdle(isIdle: boolean): void {
    if (isIdle === this.isIdle) return
    this.isIdle = isIdle
    this.#change.abort()
    this.#change = new AbortController()
  }

  begin(call: HookCall, ruleCardId?: string): ToolCall {
    const begun = { ...call, ruleCardId }
    this.#calls = [...this.#calls.slice(1 - MOST_CALLS), begun]
    return begun
  }

  /** The call that a rule made this card of goes on as `call`. */
  edited(call: HookCall, cardId: string): void {
    Object.assign(this.#calls.findLast((each) => each.ruleCardId === cardId) ?? {}, call)
  }

  /**
   * A permission request has no id, so it belongs to the latest call like it that has had none.
   * One that made no card may come again, when its hook starts over in a process of its own.
   */
  prompted(call: HookCall, prompt: ToolCall['prompt']): ToolCall {
    const alike = this.#calls.filter(({ likeness }) => likeness === call.likeness)
    const begun = alike.findLast((each) => !each.prompt) ?? alike.findLast((each) => !each.prompt?.cardId)
    return Object.assign(begun ?? this.begin(call), { prompt })
  }

  /** The card that a rule made of the call with this id, before its client came to ask. */
  ruleCardOf({ id }: HookCall): string | undefined {
    return this.#calls.findLast((each) => id !== undefined && each.id === id && !each.prompt)?.ruleCardId
  }

  /** The card of the latest prompt about this call. */
  promptCardOf({ likeness }: HookCall): string | undefined {
    return this.#calls.findLast((each) => each.likeness === likeness && each.prompt)?.prompt?.cardId
  }

  /** Forgets a call that ran, and gives it. */
  finish({ id, likeness }: HookCall): ToolCall | undefined {
    // A hook and an editor's proxy each report a call, under one id.
    const call =
      this.#calls.findLast((each) => each.id === id && each.likeness === likeness) ??
      this.#calls.findLast((each) => id !== undefined && each.id === id) ??
      this.#calls.findLast((each) => each.id === undefined && each.likeness === likeness)
    this.#calls = this.#calls.filter((each) => each !== call)
    return call
  }

  /** Whether a call that began beside this one has yet to end. */
  hasCallBeside({ subagent }: HookCall): boolean {
    return this.#calls.some((each) => each.subagent === subagent)
  }

  /** Forgets the calls of a turn that is over, and gives them. A subagent's may outlast the turn. */
  endTurn(): ToolCall[] {
    const over = this.#calls.filter(({ subagent }) => !subagent)
    this.#calls = this.#calls.filter(({ subagent }) => subagent)
    for (const call of over) call.isOver = true
    return over
  }
}

export class Runs {
  readonly #byAgent = new Map<string, Run>()

  /** A killed client sends no last event, so the least recently used run is dropped when there are too many. */
  of(agent: Agent): Run {
    const key = agentKey(agent)
    const run = this.#byAgent.get(key) ?? new Run()
    this.#byAgent.delete(key)
    this.#byAgent.set(key, run)
    const [quietest = key] = this.#byAgent.keys()
    if (this.#byAgent.size > MOST_RUNS) this.#byAgent.delete(quietest)
    return run
  }
}
