import { type Fields, fieldsOf } from '../../../shared/json'
import { optionsOf } from './adapter'
import { CANCEL_REQUEST, idOf, type RequestId, rpc } from './jsonRpc'
import type { Peer } from './lines'

/** How a request ended without Sayso: by the editor's answer, or because nobody waits for one any more. */
export type Ending = 'allowed' | 'refused' | 'dropped'

/** A request of the agent's, which the editor or Sayso answers. Only the first answer reaches the agent. */
export class OpenRequest {
  /** Whether its line goes on in its place. The lines behind it wait for this. */
  readonly passes: Promise<boolean>
  /** Stays pending if Sayso answers. */
  readonly ended: Promise<Ending>
  ending?: Ending
  isOpen = true
  isShown = false
  #awaitsEditor = false
  #unblock?: (passes: boolean) => void
  #end?: (ending: Ending) => void

  constructor(
    readonly message: Fields,
    private readonly whole: Buffer | Fields,
    /** The id that the editor knows it by. */
    readonly shownId: RequestId,
    private readonly agent: Peer,
    private readonly editor: Peer,
  ) {
    this.passes = new Promise((resolve) => {
      this.#unblock = resolve
    })
    this.ended = new Promise((resolve) => {
      this.#end = resolve
    })
  }

  /** Lets the editor have it. */
  show(): void {
    if (!this.isOpen || this.isShown) return
    this.isShown = true
    if (this.shownId !== this.message.id) this.editor.send({ ...this.message, id: this.shownId })
    else if (this.#unblock) this.#unblock(true)
    else this.editor.send(this.whole)
    this.stepAside()
  }

  /** Lets the lines behind it go on. */
  stepAside(): void {
    this.#unblock?.(false)
    this.#unblock = undefined
  }

  /** Answers in the editor's place, and takes the request back from it. */
  answer(response: object): void {
    if (!this.isOpen) return
    this.isOpen = false
    this.stepAside()
    this.agent.send(response)
    if (this.isShown) this.editor.send(rpc({ method: CANCEL_REQUEST, params: { requestId: this.shownId } }))
  }

  /** With `response`, the agent gets that. Without, any answer that the editor still gives goes on to it. */
  drop(response?: object): void {
    if (!this.isOpen) return
    if (response) this.answer(response)
    this.#close('dropped', !response)
  }

  /** Whether the editor's answer is the one that the agent gets. */
  takeFromEditor({ result }: Fields): boolean {
    const { outcome, optionId } = fieldsOf(fieldsOf(result).outcome)
    const yeses = [...optionsOf(this.message, 'allow_once'), ...optionsOf(this.message, 'allow_always')]
    const isYes = outcome === 'selected' && yeses.some((yes) => yes === optionId)
    if (this.isOpen) this.#close(outcome === 'cancelled' ? 'dropped' : isYes ? 'allowed' : 'refused', true)
    return this.#awaitsEditor
  }

  #close(ending: Ending, awaitsEditor: boolean): void {
    this.isOpen = false
    this.#awaitsEditor = awaitsEditor
    this.ending = ending
    this.stepAside()
    this.#end?.(ending)
  }
}

/** The agent's requests, by the id that the editor knows. One stays until the editor has answered it, however late. */
export class Requests {
  readonly #byShownId = new Map<RequestId, OpenRequest>()
  #renamed = 0

  constructor(
    private readonly agent: Peer,
    private readonly editor: Peer,
  ) {}

  add(id: RequestId, message: Fields, whole: Buffer | Fields): OpenRequest {
    for (const [key, old] of this.#byShownId) if (!old.isOpen && !old.isShown) this.#byShownId.delete(key)
    // An agent may use an id again once Sayso has answered it. A late yes for that must not count for this.
    const shownId = this.#byShownId.has(id) ? `sayso-again-${++this.#renamed}` : id
    const request = new OpenRequest(message, whole, shownId, this.agent, this.editor)
    this.#byShownId.set(shownId, request)
    return request
  }

  open(): OpenRequest[] {
    return [...this.#byShownId.values()].filter(({ isOpen }) => isOpen)
  }

  /** Whether a response of the editor's goes on as it is. */
  answered(response: Fields): boolean {
    const id = idOf(response)
    const request = id === undefined ? undefined : this.#byShownId.get(id)
    if (!request) return true
    // The editor has not seen this one, so it answers an earlier request for a second time.
    if (!request.isShown) return false
    this.#byShownId.delete(request.shownId)
    if (!request.takeFromEditor(response)) return false
    if (request.shownId === request.message.id) return true
    this.agent.send({ ...response, id: request.message.id })
    return false
  }
}
