import { type Fields, fieldsOf, textOf } from '../../../shared/json'
import { keepStart } from '../../../shared/text'
import { CLIENTS } from '../list'
import { ERRANDS, PERMISSION, PROMPT, permissionAnswer } from './adapter'
import { Gate } from './gate'
import { History } from './history'
import { CANCEL_REQUEST, idOf, isResponse, REQUEST_CANCELLED, type RequestId, rpc } from './jsonRpc'
import type { Peer } from './lines'
import { type OpenRequest, Requests } from './requests'
import { type Parties, Session, sayUnlessClosed } from './session'
import { isOwnPrompt, Turns } from './turns'

const OPENS: unknown[] = ['session/new', 'session/fork', 'session/load', 'session/resume']
const CLOSES: unknown[] = ['session/close', 'session/delete']

type Thread = { session: Session; gate: Gate; turns: Turns }

const cancellation = ({ message }: OpenRequest): Fields =>
  message.method === PERMISSION
    ? permissionAnswer(message)
    : rpc({ id: message.id, error: { code: REQUEST_CANCELLED, message: 'Request cancelled' } })

/** Hands each message to the session that it is about. Both methods say whether the message goes on as it is. */
export class Router {
  readonly #threads = new Map<string, Thread>()
  /** What to do with the result of an editor's request. */
  readonly #awaited = new Map<RequestId, (result: Fields | undefined) => void>()
  readonly #requests: Requests
  readonly #parties: Parties
  #version = 1

  constructor(
    private readonly peers: { agent: Peer; editor: Peer },
    program: string,
    /** `SAYSO_AGENT`, which one session at a time may have. */
    private readonly givenName?: string,
  ) {
    this.#requests = new Requests(peers.agent, peers.editor)
    this.#parties = { editor: 'the editor', agent: {}, program }
  }

  fromEditor(message: Fields, whole: Buffer | Fields): boolean {
    if (isResponse(message)) return this.#requests.answered(message)
    const { method } = message
    const params = fieldsOf(message.params)
    const { sessionId } = params
    const id = idOf(message)
    if (method === PROMPT && typeof sessionId === 'string')
      return this.#thread(sessionId).turns.prompted(message, whole)
    if (method === CANCEL_REQUEST)
      for (const { turns } of this.#threads.values()) turns.cancelled(params.requestId ?? null)
    if (method === 'session/cancel') {
      // The agent hears of the cancel first, so that it does not take the answers for refusals and carry on.
      this.peers.agent.send(whole)
      this.#cancel(this.#find(sessionId))
      return false
    }
    if (id === undefined) return true
    if (method === 'initialize') this.#initialize(id, params)
    else if (OPENS.includes(method)) this.#open(id, method, params)
    else if (CLOSES.includes(method))
      this.#awaited.set(id, (result) => result && void this.#close(this.#find(sessionId)))
    return true
  }

  fromAgent(message: Fields, whole: Buffer | Fields): boolean | Promise<boolean> {
    const { method } = message
    const params = fieldsOf(message.params)
    const id = idOf(message)
    if (method === 'session/update') this.#update(message, params)
    if (method === CANCEL_REQUEST) return this.#withdrawn(message, params)
    if (id === undefined) return true
    if (isResponse(message)) return this.#answered(id, message)
    if (typeof method !== 'string') return true

    const request = this.#requests.add(id, message, whole)
    const canBeAnswered = method === PERMISSION && this.peers.agent.isListening
    if (canBeAnswered || ERRANDS.includes(method))
      void this.#thread(String(params.sessionId)).gate.decide(request)
    else request.show()
    if (method === 'elicitation/create') this.#form(request, params)
    return request.passes
  }

  /** Nothing more can reach the agent. */
  async end(): Promise<void> {
    await Promise.all([...this.#threads.values()].map((thread) => this.#close(thread)))
  }

  #initialize(id: RequestId, { clientInfo, info }: Fields): void {
    const { title, name } = fieldsOf(clientInfo ?? info)
    this.#parties.editor = keepStart(textOf(title) ?? textOf(name) ?? this.#parties.editor, 100)
    this.#awaited.set(id, ({ protocolVersion, agentInfo, info } = {}) => {
      this.#version = Number(protocolVersion) || 1
      this.#parties.agent = fieldsOf(agentInfo ?? info)
    })
  }

  #open(id: RequestId, method: unknown, { sessionId, cwd }: Fields): void {
    // An old session is replayed before the answer comes.
    const old = method !== 'session/fork' && typeof sessionId === 'string' ? sessionId : undefined
    const wasOpen = this.#find(old) !== undefined
    if (old !== undefined) this.#thread(old, textOf(cwd))
    this.#awaited.set(id, (result) => {
      const opened = old ?? textOf(result?.sessionId)
      if (opened === undefined || wasOpen) return
      if (result) this.#thread(opened, textOf(cwd)).turns.started()
      else void this.#close(this.#find(opened))
    })
  }

  #answered(id: RequestId, response: Fields): boolean {
    this.#awaited.get(id)?.('error' in response ? undefined : fieldsOf(response.result))
    this.#awaited.delete(id)
    for (const { turns } of this.#threads.values()) turns.answered(id, response)
    return !isOwnPrompt(id)
  }

  #update(message: Fields, { sessionId, update: sent }: Fields): void {
    const update = fieldsOf(sent)
    const thread = this.#find(sessionId)
    if (!thread) return
    const { session, gate, turns } = thread
    const history = session.historyOf(sessionId)
    const call = history.update(update)
    gate.callChanged(update)
    // Outside a turn, an old session is being replayed.
    if (call && update.status === 'completed' && turns.isWorking)
      gate.callCompleted(call, history.cwd).catch(sayUnlessClosed)
    if (update.toolCallId !== undefined && this.#threads.size > 1) session.claimPrograms()
    if (update.sessionUpdate === 'state_update' && sessionId === session.id)
      turns.stateChanged(message, update.state)
    const child = update.sessionUpdate === 'subagent_update' ? textOf(update.sessionId) : undefined
    if (child && !this.#find(child))
      session.subagents.set(
        child,
        new History(textOf(update.cwd) ?? history.cwd, textOf(update.title) ?? 'subagent'),
      )
  }

  /** The agent takes back a request of its own. */
  #withdrawn(message: Fields, params: Fields): boolean {
    const request = this.#requests.open().find((each) => each.message.id === params.requestId)
    if (!request) return true
    request.drop(request.isShown ? undefined : cancellation(request))
    if (request.isShown && request.shownId !== params.requestId)
      this.peers.editor.send({ ...message, params: { ...params, requestId: request.shownId } })
    return request.isShown && request.shownId === params.requestId
  }

  /** Only the editor can fill in a form, and the agent stands still until it has. */
  #form(request: OpenRequest, { sessionId, message }: Fields): void {
    const session = this.#find(sessionId)?.session
    void session?.report({ type: 'showsPrompt', text: textOf(message) }, sessionId)
    void request.ended.then(() => session?.report({ type: 'formClosed' }, sessionId))
  }

  #requestsOf(thread: Thread | undefined): OpenRequest[] {
    return this.#requests
      .open()
      .filter(({ message }) => thread && this.#find(fieldsOf(message.params).sessionId) === thread)
  }

  /** An agent waits for an answer to each of its permission requests, even after a cancel. */
  #cancel(thread: Thread | undefined): void {
    thread?.turns.cancelled()
    for (const request of this.#requestsOf(thread))
      if (request.message.method === PERMISSION || !request.isShown) request.drop(cancellation(request))
  }

  async #close(thread: Thread | undefined): Promise<void> {
    if (!thread) return
    // The end is told first, as it is why the cards close.
    const ended = thread.session.end()
    for (const request of this.#requestsOf(thread))
      request.drop(request.isShown ? undefined : cancellation(request))
    this.#threads.delete(thread.session.id)
    await ended
  }

  #find(sessionId: unknown): Thread | undefined {
    if (typeof sessionId !== 'string') return undefined
    const threads = this.#threads
    return (
      threads.get(sessionId) ?? [...threads.values()].find(({ session }) => session.subagents.has(sessionId))
    )
  }

  /** A session that nobody was seen to open is taken to be in the folder of the latest one. */
  #thread(sessionId: string, cwd?: string): Thread {
    const known = this.#find(sessionId)
    if (known) return known
    const others = [...this.#threads.values()].map(({ session }) => session)
    const given = others.some(({ name }) => name === this.givenName) ? undefined : this.givenName
    const session = new Session(sessionId, cwd ?? others.at(-1)?.cwd ?? process.cwd(), this.#parties, given)
    const gate = new Gate(
      session,
      CLIENTS.find(({ acp }) => acp?.name && acp.name === this.#parties.agent.name)?.acp,
    )
    const thread = {
      session,
      gate,
      turns: new Turns(session, this.peers, this.#version >= 2, () => gate.turnEnded()),
    }
    this.#threads.set(sessionId, thread)
    return thread
  }
}
