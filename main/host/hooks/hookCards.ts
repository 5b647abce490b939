import { isDeepStrictEqual } from 'node:util'
import { originOf, stopOf } from '../../../shared/cardKinds'
import type { Changes } from '../../../shared/contract/screen'
import { SECOND } from '../../../shared/duration'
import { isFields, textOf } from '../../../shared/json'
import { isReleasable } from '../../domain/approvals/checks'
import type { Command } from '../../domain/approvals/lifecycle'
import type { ApprovalRecord, Departure } from '../../domain/approvals/record'
import type { Core } from '../core/core'
import { isPaused } from '../team/pause'

/** Time for a hook to come back after a lost connection, or to find a host that has just started. */
const GRACE_MS = 3 * SECOND

interface Watched {
  /** Asked once the hook is gone. */
  whyGone(): Departure
  /** Set while no hook waits on the card. */
  cancelClosing?(): void
}

/** Whether the edit changes what a client's events know a call by: its command, or else its whole input. */
function isEditVisible({ card, decision: { edited } }: ApprovalRecord): boolean {
  if (card.kind !== 'action' || !edited) return false
  const essence = (input: unknown): unknown => (isFields(input) && textOf(input.command)?.trim()) || input
  return !isDeepStrictEqual(essence(card.action.input), essence(edited.input))
}

/** Closes a hook's card once no hook waits on it, because a client may end its hooks without telling the host. */
export class HookCards {
  readonly #open = new Map<string, Watched>()
  #unsubscribe?: () => void

  constructor(private readonly core: Pick<Core, 'store' | 'clock' | 'write' | 'feed' | 'isAttended'>) {
    // A hook that does not come back gave up while there was no host, and its agent may well be alive.
    for (const { id, card } of core.store.approvals.open())
      if (originOf(card) && !stopOf(card)) this.watch(id, () => 'stoppedWaiting')
  }

  watch(id: string, whyGone: Watched['whyGone']): void {
    this.#unsubscribe ??= this.core.feed.subscribe((changes) => this.#onChanges(changes))
    this.#open.get(id)?.cancelClosing?.()
    const check = (): void => {
      if (!this.core.isAttended(id)) this.close(id, whyGone()).catch(console.error)
      else this.#open.set(id, { whyGone })
    }
    const cancelClosing = this.core.isAttended(id) ? undefined : this.core.clock.after(GRACE_MS, check)
    this.#open.set(id, { whyGone, cancelClosing })
  }

  close(id: string, why: Departure): Promise<void> {
    return this.#settle(id, () => ({ type: 'hookLeft', why }))
  }

  /** The card's call ran. `asAsked` means that it had the input which the card was asked with. */
  ran(id: string, asAsked: boolean): Promise<void> {
    return this.#settle(id, (record) => ({ type: 'toolRan', unedited: asAsked && isEditVisible(record) }))
  }

  /** A yes here was followed by the client's own prompt, and by a no there. */
  declined(id: string): Promise<void> {
    return this.#settle(id, () => ({ type: 'didNotRun', because: 'It was declined in the terminal.' }))
  }

  stop(): void {
    for (const id of [...this.#open.keys()]) this.#forget(id)
  }

  async #settle(id: string, commandFor: (record: ApprovalRecord) => Command): Promise<void> {
    await this.core.write((tx) => {
      const record = tx.store.approvals.byId(id)
      if (record) tx.apply(record, commandFor(record))
    })
    this.#forget(id)
  }

  #onChanges({ changes }: Changes): void {
    for (const change of changes) {
      if (change.type === 'preferences' && change.pausedBy?.length) this.#releasePaused().catch(console.error)
      if (change.type !== 'card') continue
      const { id, status } = change.card
      const watched = this.#open.get(id)
      if (!watched) continue
      if (status === 'waiting') this.watch(id, watched.whyGone)
      // A yes that comes just after the hook has gone must still learn that nothing will run.
      else if (status !== 'approved' || !watched.cancelClosing) this.#forget(id)
    }
  }

  #releasePaused(): Promise<void> {
    return this.core.write((tx) => {
      for (const record of [...this.#open.keys()].flatMap((id) => tx.store.approvals.byId(id) ?? [])) {
        if (
          record.decision.status === 'waiting' &&
          isReleasable(record.card) &&
          isPaused(tx.store, record.asker)
        )
          tx.apply(record, { type: 'release', by: { name: 'Sayso', via: 'pause' } })
      }
    })
  }

  #forget(id: string): void {
    this.#open.get(id)?.cancelClosing?.()
    this.#open.delete(id)
    if (this.#open.size > 0) return
    // While nobody listens, the feed does no work.
    this.#unsubscribe?.()
    this.#unsubscribe = undefined
  }
}
