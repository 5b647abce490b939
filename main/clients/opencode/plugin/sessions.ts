import type { Call, Happening, Place, PluginSettings, Request, Said } from '../messages'
import { Log } from './log'
import type { Failure, PluginInput, SessionInfo } from './opencode'
import { type HookOptions, runHook } from './runHook'

/** A call between OpenCode's hook before it and its end. */
export interface OpenCall extends Call {
  /** Sayso has said yes to the whole call, when OpenCode asked only about a folder. */
  isAllowed?: boolean
  isRefused?: boolean
}

/** One of OpenCode's own dialogs. `hook` ends Sayso's copy of it. */
export interface Prompt {
  request: Request
  call?: OpenCall
  hook: AbortController
}

/** One of OpenCode's sessions: a conversation with the person, or a subagent's. */
export class Session {
  info?: SessionInfo
  /** Its first prompt, if it began in this process. */
  task?: string
  isNew = false
  isReported = false
  isBusy = false
  /** Sayso has heard of a prompt, and OpenCode has not gone to work on it. */
  awaitsTurn = false
  failure?: Failure
  /** How its last turn ended. */
  ending: Happening = { event: 'stopped' }
  /** Ends the hooks that hold a call of this turn. */
  turn = new AbortController()
  /** The words with which Sayso last started a turn. */
  wokenWith?: string
  /** Settles once Sayso has heard of its last turn's end. */
  reported: Promise<unknown> = Promise.resolve()
  readonly log = new Log()
  readonly calls = new Map<string, OpenCall>()
  readonly prompts = new Map<string, Prompt>()
  readonly #untold: string[] = []

  constructor(readonly id: string) {}

  /** Keeps words for the model until a tool's result or a prompt can carry them. */
  keep(words: string | undefined): void {
    if (words) this.#untold.push(words)
  }

  takeUntold(): string {
    return this.#untold.splice(0).join('\n\n')
  }
}

/** The sessions of one folder that OpenCode has open, with the way to OpenCode and to Sayso. */
export class Sessions {
  readonly all = new Map<string, Session>()
  readonly place: Place
  readonly api: PluginInput['client']['_client']

  constructor(
    { client, directory, worktree }: PluginInput,
    readonly settings: PluginSettings,
  ) {
    this.api = client._client
    this.place = { directory, worktree }
  }

  of(id: string): Session {
    const session = this.all.get(id) ?? new Session(id)
    this.all.set(id, session)
    return session
  }

  /** The conversation that a subagent works for, or else the session itself. */
  async rootOf(session: Session): Promise<Session> {
    session.info ??= (await this.api.get({ url: `/session/${session.id}` }).catch(() => undefined))?.data as
      | SessionInfo
      | undefined
    return session.info?.parentID ? this.rootOf(this.of(session.info.parentID)) : session
  }

  /** It rejects if the hook fails. */
  async ask(session: Session, what: Happening, options?: HookOptions & { line?: string }): Promise<Said> {
    const root = await this.rootOf(session)
    const subagent = root === session ? undefined : { id: session.id, kind: session.info?.agent }
    const mayMakeCard = ['beforeTool', 'asked', 'stopped', 'failed'].includes(what.event)
    const history = mayMakeCard
      ? { task: root.task, title: root.info?.title, entries: session.log.entries() }
      : undefined
    const report = { ...this.place, conversation: root.id, subagent, ...what, history }
    return runHook(options?.line ?? this.settings.hook, report, options)
  }

  /** Tells Sayso, and keeps its words for the model. A fault leaves OpenCode to go on by itself. */
  async tell(session: Session, what: Happening, options?: HookOptions & { line?: string }): Promise<Said> {
    const said = await this.ask(session, what, options).catch((): Said => ({}))
    session.keep(said.tell)
    return said
  }
}
