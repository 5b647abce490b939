import { resolve } from 'node:path'
import type { Outcome } from '../../../shared/contract/approval'
import { SECOND } from '../../../shared/duration'
import { type Fields, fieldsOf } from '../../../shared/json'
import { shorten } from '../../../shared/text'
import { collect, reportRun } from '../../sdk/gate/passGate'
import type { Capability, ClientAdapter, ToolUse, Verdict } from '../adapter'
import type { Answer, Hook } from '../hooks/hook'
import { beforeTool, onPermission } from '../hooks/toolHooks'
import { wordsForModel } from '../hooks/words'
import { readToolCall } from '../readToolCall'
import { acp, askedCall, canBeApproved, type Heard, PERMISSION } from './adapter'
import { otherReadings, readCall } from './readCall'
import type { OpenRequest } from './requests'
import { savedRulings } from './savedRulings'
import { type Session, sayUnlessClosed } from './session'

/** How long a request and the lines behind it wait for the rules. A host that works needs a few milliseconds. */
const RULING_MS = SECOND

interface Granted {
  use: ToolUse
  sessionId: unknown
  hasStarted?: boolean
  /** The editor has been given its command, which a yes covers once. */
  isUsedUp?: boolean
}

/** Whether an errand is how the agent carries out a call that was allowed. */
function carriesOut(errand: ToolUse, allowed: ToolUse, { args }: Fields, cwd: string): boolean {
  const [now, before] = [readToolCall(errand), readToolCall(allowed)]
  if (now.kind === 'shell') {
    // It may hand the command to a shell.
    const script = Array.isArray(args) && args.length === 2 && /^-\w*c$/.test(args[0]) && args[1]
    return before.kind === 'shell' && [now.command, script].includes(before.command)
  }
  const paths =
    before.kind === 'edit'
      ? before.files.map(({ path }) => path)
      : before.kind === 'read' && now.kind === 'read'
        ? before.paths
        : []
  return paths.some((path) => resolve(cwd, path) === resolve(cwd, String(errand.input.file_path)))
}

/** Puts one session's requests before the rules and the person. */
export class Gate {
  /** The calls of this turn that were allowed, here or in the editor, and have not ended. */
  #granted: Granted[] = []
  /** The ids of the calls of this turn that the agent asked about. */
  readonly #asked = new Set<unknown>()

  constructor(
    private readonly session: Session,
    private readonly known: ClientAdapter['acp'],
  ) {}

  /** Never rejects. On a fault the editor gets the request, as it would without Sayso. */
  async decide(request: OpenRequest): Promise<void> {
    try {
      await (request.message.method === PERMISSION ? this.#permission(request) : this.#errand(request))
    } catch (fault) {
      sayUnlessClosed(fault)
    }
    request.show()
  }

  /** An update says how far a call has come. */
  callChanged({ toolCallId, status }: Fields): void {
    const hasEnded = status === 'completed' || status === 'failed'
    if (!hasEnded && status !== 'in_progress') return
    for (const granted of this.#granted.filter(({ use }) => use.id === toolCallId)) {
      if (!granted.hasStarted) void this.session.report({ type: 'ran', call: granted.use }, granted.sessionId)
      granted.hasStarted = true
    }
    if (hasEnded) this.#granted = this.#granted.filter(({ use }) => use.id !== toolCallId)
  }

  /** An agent may run a call with no hook and no request. No rule can stop that, but the person must know of it. */
  async callCompleted(call: Fields, cwd: string): Promise<void> {
    // An agent may also call it completed once it has been refused.
    if (this.#asked.delete(call.toolCallId)) return
    const { denied } = await savedRulings([readCall(call, cwd)], cwd)
    if (!denied?.reason) return
    const title = 'A denied call ran, since the agent asked nobody'
    const card = { ui: 'info', title, context: shorten(denied.reason, 230), waitMs: 0 } as const
    console.error(`Sayso: ${title}. ${denied.reason}`)
    await this.session.inOrder(() => this.session.hook().host.call('notify', card))
  }

  turnEnded(): void {
    this.#granted = []
    this.#asked.clear()
  }

  #read({ message }: OpenRequest): { heard: Heard; use: ToolUse; params: Fields } {
    const params = fieldsOf(message.params)
    const history = this.session.historyOf(params.sessionId)
    const call = message.method === PERMISSION ? history.asked(askedCall(params)) : undefined
    const reading = call && this.known?.readCall?.(call, params, history.cwd)
    const heard = { message, sessionId: this.session.id, cwd: history.cwd, call, reading }
    return { heard, use: (acp.readEvent(heard) as { call: ToolUse }).call, params }
  }

  async #permission(request: OpenRequest): Promise<void> {
    const { session } = this
    const { heard, use, params } = this.#read(request)
    const { sessionId } = params
    if (use.id !== undefined) this.#asked.add(use.id)
    const { denied, rulings, namesFields } = await savedRulings(
      [use, ...otherReadings(heard.call ?? {}, heard.cwd)],
      heard.cwd,
    )
    const twoPeople = rulings.find((ruling) => ruling.twoPeople)
    const isDoubtful =
      rulings.slice(1).some(({ enforced }) => enforced) || (heard.reading?.lacksInput && namesFields)
    const asked = isDoubtful ? { ...use, alwaysAsk: true } : use
    const refuse = (text: string): void => {
      // The answer has no room for a reason, so the editor's log gets it.
      console.error(`Sayso: ${text}`)
      this.#answer(request, heard, { type: 'deny', text })
    }

    // An editor may say yes by itself and at once, so it never sees what one person may not allow.
    const letGo = (): void => (denied || twoPeople ? request.stepAside() : request.show())
    const timer = setTimeout(letGo, RULING_MS)
    void request.passes.then(() => clearTimeout(timer))
    if (denied) {
      const { verdict } = await beforeTool(this.#hook(heard, { sessionId }), { ...asked, ...denied })
      if (verdict?.type === 'deny') return refuse(verdict.text)
    }
    if (twoPeople && !(rulings[0]?.twoPeople && canBeApproved(request.message)))
      return refuse(twoPeople.reason)

    const reportEnding = async (): Promise<void> => {
      const type = (await request.ended) === 'dropped' ? 'promptDropped' : 'promptAnswered'
      await session.report({ type, call: asked }, sessionId)
    }
    void request.ended.then((ending) => ending === 'allowed' && this.#granted.push({ use: asked, sessionId }))
    const hook = this.#hook(heard, {
      sessionId,
      onCard() {
        letGo()
        void reportEnding()
      },
    })
    const lacks: Partial<Record<Capability, boolean>> = {
      showDialogMeanwhile: twoPeople !== undefined,
      allow: !canBeApproved(request.message),
    }
    const client = { ...hook.client, can: hook.client.can.filter((each) => !lacks[each]) }
    // The host must first have heard of all that came before.
    await session.inOrder(async () => {})
    if (!request.isOpen) return
    const answer = await onPermission({ ...hook, client }, asked).catch(
      (fault): Answer => sayUnlessClosed(fault) ?? {},
    )

    if (answer.verdict?.type === 'allow' && request.isOpen) this.#granted.push({ use: asked, sessionId })
    if (answer.verdict) this.#answer(request, heard, answer.verdict)
    else if (twoPeople) {
      refuse(twoPeople.reason)
      void session.report({ type: 'promptDropped', call: asked }, sessionId)
    } else void reportEnding()
    await this.#settle(request, hook, answer)
  }

  async #errand(request: OpenRequest): Promise<void> {
    const { heard, use, params } = this.#read(request)
    const { denied, rulings } = await savedRulings([use], heard.cwd)
    const granted = this.#granted.find(
      (each) => !each.isUsedUp && carriesOut(use, each.use, params, heard.cwd),
    )
    if (granted && request.message.method === 'terminal/create') granted.isUsedUp = true
    const hook = this.#hook(heard, {
      sessionId: params.sessionId,
      onCard: (id) => {
        request.stepAside()
        void request.ended.then(() => {
          if (!request.isShown) void this.session.inOrder(() => hook.host.call('withdraw', { id }))
        })
      },
    })
    // A host elsewhere may have rules that this machine has not heard of.
    if (!denied && (granted || !(rulings[0]?.enforced || hook.host.remote))) return
    const timer = setTimeout(() => request.stepAside(), RULING_MS)
    const answer = await beforeTool(hook, use)
    clearTimeout(timer)
    if (answer.verdict?.type === 'deny') this.#answer(request, heard, answer.verdict)
    request.show()
    if (request.isShown) await reportRun(hook.host, answer.spent)
    await this.#settle(request, hook, answer)
  }

  #hook({ cwd }: Heard, about: Parameters<Session['hook']>[0]): Hook {
    return { ...this.session.hook(about), cwd }
  }

  #answer(request: OpenRequest, heard: Heard, verdict: Verdict): void {
    const to = request.message.method === PERMISSION ? 'permission' : 'beforeTool'
    const { stdout } = acp.reply(verdict, to, heard)
    if (stdout) request.answer(stdout)
  }

  /** Tells the host what became of the person's answer, which the editor's may have overtaken. */
  async #settle({ ending }: OpenRequest, { host }: Hook, { spent, refusal }: Answer): Promise<void> {
    // Before the end of the turn is told, or the refusal would come again as a prompt.
    if (refusal) return this.session.inOrder(() => collect(host, refusal))
    if (ending === 'refused') return reportRun(host, spent, 'The editor said no first.')
    if (ending === 'dropped') return reportRun(host, spent, 'The agent stopped waiting.')
    const note = spent && wordsForModel([], spent as Outcome)
    if (note) this.session.notes.push(note)
  }
}
