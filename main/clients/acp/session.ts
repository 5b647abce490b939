import { messageOf, SaysoError } from '../../../shared/contract/errors'
import { type Fields, textOf } from '../../../shared/json'
import { keepStart } from '../../../shared/text'
import type { AgentClient } from '../../sdk/connection/agentClient'
import { holdRun } from '../../sdk/heldRuns'
import { RunNames } from '../../sdk/runName'
import type { ClientAdapter } from '../adapter'
import { type Answer, type Hook, hostFor } from '../hooks/hook'
import { ownProcess, type Runner } from '../hooks/runner'
import { reportEvent, type TurnEvent } from '../hooks/turnHooks'
import { CLIENTS } from '../list'
import { acp, PROXY_VARIABLE } from './adapter'
import { History } from './history'

/** What the editor and the agent said of themselves. */
export interface Parties {
  editor: string
  agent: Fields
  /** The program that the proxy started. */
  program: string
}

type Report = TurnEvent extends infer Each ? (Each extends unknown ? Omit<Each, 'subagent'> : never) : never

const wordsIn = (name: unknown): string[] =>
  textOf(name)
    ?.toLowerCase()
    .match(/[a-z0-9]+/g) ?? []

/** One session of the agent, which is one agent to Sayso. It gives the hooks' own logic what a hook would have. */
export class Session {
  readonly history: History
  /** The sessions of its subagents, by id. */
  readonly subagents: Map<string, History> = new Map()
  /** Words for the model that wait for its turn to end. */
  readonly notes: string[] = []
  readonly #client: ClientAdapter
  readonly #runner: Runner
  readonly #host: AgentClient
  readonly #over = new AbortController()
  readonly #release: () => void
  #hasEnded = false
  #lastCall: Promise<unknown> = Promise.resolve()

  constructor(
    readonly id: string,
    readonly cwd: string,
    private readonly parties: Parties,
    givenName?: string,
  ) {
    const { agent, program } = parties
    const title = textOf(agent.title) ?? textOf(agent.name) ?? program
    this.#client = { ...acp, title: keepStart(title, 100) }
    this.history = new History(cwd)
    const name = givenName ?? this.#ownName()
    this.#release = holdRun(id, name)
    const env = { ...process.env, SAYSO_AGENT: name, [PROXY_VARIABLE]: String(process.pid) }
    this.#runner = { ...ownProcess(env), editor: parties.editor }
    this.#host = hostFor(acp, this.#runner, cwd, { type: 'started', conversation: id, subagent: false })
  }

  get name(): string {
    return this.#host.identity.agent
  }

  get over(): AbortSignal {
    return this.#over.signal
  }

  historyOf(sessionId: unknown): History {
    return this.subagents.get(String(sessionId)) ?? this.history
  }

  /** `onCard` hears of the card that a call waits on, and `signal` ends the wait. */
  hook(about: { sessionId?: unknown; onCard?(id: string): void; signal?: AbortSignal } = {}): Hook {
    const { sessionId, onCard, signal = this.over } = about
    const history = this.historyOf(sessionId)
    const subagentId = history === this.history ? undefined : String(sessionId).slice(-100)
    const call: AgentClient['call'] = (name, input) => {
      if (name === 'wait' && 'id' in input) onCard?.(String(input.id))
      // The protocol has no way to speak to an agent during its turn.
      const isInTurn = 'deliver' in input && !('event' in input && input.event === 'stopped')
      const waits = name === 'wait' || name === 'hookWake'
      return this.#host.call(name, isInTurn ? { ...input, deliver: false } : input, waits ? { signal } : {})
    }
    return {
      client: { ...this.#client, loadTranscript: async () => ({ transcriptOf: () => history }) },
      fields: {},
      cwd: this.cwd,
      subagent: subagentId !== undefined,
      subagentId,
      runner: this.#runner,
      host: { ...this.#host, call },
    }
  }

  /** Runs a call to the host once those before it have ended. It never rejects. */
  inOrder<Result>(call: () => Promise<Result>): Promise<Result | undefined> {
    const result = this.#lastCall.then(call).catch(sayUnlessClosed)
    this.#lastCall = result
    return result
  }

  async report(event: Report, sessionId?: unknown): Promise<Answer> {
    if (this.#hasEnded) return {}
    this.#hasEnded = event.type === 'ended'
    const hook = this.hook({ sessionId })
    return (await this.inOrder(() => reportEvent(hook, { ...event, subagent: hook.subagent }))) ?? {}
  }

  /** A program that the agent starts is told no session, and is taken to belong to the one that was last at work. */
  claimPrograms(): void {
    const run = { client: acp, id: String(process.pid) }
    const names = new RunNames(this.cwd)
    if (names.known(run) !== this.name) names.give(run, this.name)
  }

  async end(): Promise<void> {
    await this.report({ type: 'ended' })
    this.#over.abort()
    this.#release()
  }

  /** The name that it has from a hook or an earlier run, or else the one that its own hooks would give it. */
  #ownName(): string {
    const names = new RunNames(this.cwd)
    names.forgetOld()
    const words = wordsIn(this.parties.agent.name ?? this.parties.program)
    const client =
      CLIENTS.find((each) => names.known({ client: each, id: this.id })) ??
      CLIENTS.find(({ program, isProxy }) => !isProxy && words.includes(program.name)) ??
      acp
    return names.of({ client, id: this.id })
  }
}

/** A closed Sayso is no fault. Any other goes to the editor's log, and changes nothing for the agent. */
export function sayUnlessClosed(fault: unknown): undefined {
  const isQuiet =
    fault instanceof SaysoError ? fault.code === 'ERR_NO_HOST' : Object(fault).name === 'AbortError'
  if (!isQuiet) console.error(`Sayso: ${messageOf(fault)}`)
}
