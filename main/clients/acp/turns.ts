import { setTimeout as pause } from 'node:timers/promises'
import type { PromptResponse, SessionNotification } from '@agentclientprotocol/sdk'
import { SECOND } from '../../../shared/duration'
import { type Fields, fieldsOf } from '../../../shared/json'
import { paragraphs } from '../../../shared/text'
import { acknowledge } from '../../sdk/connection/outcomes'
import type { Answer } from '../hooks/hook'
import { type TurnEvent, wakeWhenWanted } from '../hooks/turnHooks'
import { acp } from './adapter'
import { idOf, type RequestId, rpc } from './jsonRpc'
import type { Peer } from './lines'
import type { Session } from './session'

/** How soon an idle agent is reached by a Sayso that was closed. */
const RETRY_MS = 2 * SECOND

const OWN_PROMPT = `sayso-${process.pid}-`
let promptsSent = 0

/** The editor never sent this prompt, so its answer is not for the editor. */
export const isOwnPrompt = (id: RequestId): boolean => String(id).startsWith(OWN_PROMPT)

/** Follows one session's turns, and begins one when the person has words for the agent. */
export class Turns {
  isWorking = false
  /** The prompts that the agent has yet to answer. */
  readonly #prompts = new Set<RequestId>()
  /** The editor's prompts that came during a turn of Sayso's. In version 1 they would cut it short. */
  #held: { message: Fields; whole: Buffer | Fields }[] = []
  /** By the agent's own word, which only version 2 gives. */
  #isRunning = false
  /** Aborts when it is idle no longer. */
  #rest = new AbortController()

  constructor(
    private readonly session: Session,
    private readonly peers: { agent: Peer; editor: Peer },
    /** From version 2 the answer to a prompt is only a receipt, and updates tell of the turn. */
    private readonly reportsState: boolean,
    private readonly onEnd: () => void,
  ) {}

  /** The session is ready for a prompt. */
  started(): void {
    const { signal } = this.#rest
    void this.session.report({ type: 'started' }).then(() => this.#wakeWhenWanted(signal))
  }

  /** Whether the editor's prompt goes on now. */
  prompted(message: Fields, whole: Buffer | Fields): boolean {
    if (!this.reportsState && [...this.#prompts].some(isOwnPrompt)) {
      this.#held.push({ message, whole })
      return false
    }
    const id = idOf(message)
    if (id !== undefined) this.#prompts.add(id)
    this.#begin((this.#read(message) as { text?: string }).text)
    return true
  }

  /** The editor gave up on its prompts, or on the one with this id. */
  cancelled(id?: unknown): void {
    const result: PromptResponse = { stopReason: 'cancelled' }
    const isMeant = ({ message }: { message: Fields }): boolean => id === undefined || message.id === id
    for (const { message } of this.#held.filter(isMeant))
      this.peers.editor.send(rpc({ id: message.id, result }))
    this.#held = this.#held.filter((each) => !isMeant(each))
  }

  /** The agent answered a request, which may be a prompt of this session. */
  answered(id: RequestId, response: Fields): void {
    if (!this.#prompts.delete(id)) return
    const isOver = this.reportsState ? 'error' in response && !this.#isRunning : this.#prompts.size === 0
    if (isOver) this.#end(response)
  }

  stateChanged(message: Fields, state: unknown): void {
    if (state === 'unknown') return
    const wasRunning = this.#isRunning
    this.#isRunning = state !== 'idle'
    if (this.#isRunning && !this.isWorking) this.#begin(undefined)
    // An agent may repeat that it is idle, which ends nothing.
    else if (!this.#isRunning && wasRunning) this.#end(message)
  }

  #read(message: Fields): TurnEvent {
    const { id: sessionId, cwd, history } = this.session
    return acp.readEvent({ message, sessionId, cwd, said: history.lastMessage() }) as TurnEvent
  }

  /** A turn with no `text` is not the person's own doing. */
  #begin(text: string | undefined): void {
    this.isWorking = true
    this.#rest.abort()
    this.session.history.prompted(text)
    this.session.claimPrograms()
    void this.session.report({ type: 'prompted', text })
  }

  #end(message: Fields): void {
    const event = this.#read(message)
    this.isWorking = false
    this.#rest = new AbortController()
    const { signal } = this.#rest
    this.onEnd()
    void this.session.report(event).then(async (answer) => {
      if (event.type === 'stopped') await this.#tell(answer, signal)
      await this.#wakeWhenWanted(signal)
    })
    for (const { message, whole } of this.#held.splice(0))
      if (this.prompted(message, whole)) this.peers.agent.send(whole)
  }

  async #wakeWhenWanted(rest: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([rest, this.session.over])
    while (!signal.aborted) {
      const answer = await wakeWhenWanted(this.session.hook({ signal })).catch((): Answer => ({}))
      if (answer.verdict) await this.#tell(answer, signal)
      await pause(RETRY_MS, undefined, { signal, ref: false }).catch(() => {})
    }
  }

  /** If a turn has begun meanwhile, nothing is acknowledged, and the host has it again when that turn ends. */
  async #tell({ verdict, delivers = [] }: Answer, rest: AbortSignal): Promise<void> {
    const { session, peers } = this
    if (rest.aborted || session.over.aborted || !peers.agent.isListening) return
    const text = paragraphs(...session.notes.splice(0), verdict && 'text' in verdict && verdict.text)
    if (!text) return
    const id = `${OWN_PROMPT}${++promptsSent}`
    this.#prompts.add(id)
    this.#begin(undefined)
    // From version 2 the agent shows the editor each prompt.
    if (!this.reportsState) {
      const update = { sessionUpdate: 'user_message_chunk', content: { type: 'text', text } } as const
      const params: SessionNotification = { sessionId: session.id, update }
      peers.editor.send(rpc({ method: 'session/update', params }))
    }
    const { stdout } = acp.reply({ type: 'wake', text }, 'stopped', { sessionId: session.id })
    peers.agent.send({ ...fieldsOf(stdout), id })
    await acknowledge(session.hook().host, ...delivers)
  }
}
