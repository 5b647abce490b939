import type { PushMessage } from '../../../shared/attention/push'
import { MINUTE, SECOND } from '../../../shared/duration'
import type { Config } from '../../host/config/config'
import type { Core } from '../../host/core/core'
import { Outbox } from '../../host/core/outbox'
import type { Transaction } from '../../host/core/transaction'
import {
  type Subscription,
  type SubscriptionTable,
  subscriptionTable,
} from '../../host/store/pushSubscriptions'
import { backoffMs } from '../../platform/sleep'
import { ActivePeople } from './activePeople'
import { isPushService, pushSection } from './address'
import { readHostKeys } from './hostKeys'
import type { News } from './news'
import type { Receipt } from './postPush'

const FIRST_RETRY_MS = 5 * SECOND
const LONGEST_RETRY_MS = 5 * MINUTE

export type PushCore = Pick<Core, 'store' | 'clock' | 'write' | 'row' | 'onSave'>

/** A device has at most one, with all that it has yet to hear of. */
export interface Job {
  news: News[]
}

/** What the pushes to all devices share. */
export class PushHub {
  readonly subscriptions: SubscriptionTable
  readonly outbox: Outbox<Job>
  readonly active = new ActivePeople()
  readonly home: string
  readonly accepts: (endpoint: string) => boolean

  constructor(
    readonly core: PushCore,
    config: Config,
  ) {
    this.subscriptions = subscriptionTable(core.store.db)
    this.outbox = new Outbox(core)
    this.home = config.home
    const section = config.section('push', pushSection)
    this.accepts = (endpoint) => isPushService(endpoint, section.current()?.services)
  }

  async post(subscription: Subscription, message: PushMessage, signal: AbortSignal): Promise<Receipt> {
    const keys = readHostKeys(this.home)
    if (keys?.publicKey !== subscription.hostKey)
      return { outcome: 'gone', problem: 'The host has lost the key for this device. Turn push on again.' }
    if (!this.accepts(subscription.address.endpoint))
      return { outcome: 'gone', problem: "The host no longer trusts this device's push service." }
    const { postPush } = await import('./postPush')
    return postPush(subscription, message, keys, { now: this.core.clock.now(), signal })
  }

  /** Stores how a push went. The device may have left, or subscribed anew, while it was under way. */
  record(tx: Transaction, { credential, address }: Subscription, receipt: Receipt): void {
    const current = this.subscriptions.get(credential)
    if (current?.address.endpoint !== address.endpoint) return
    if (receipt.outcome !== 'accepted' || current.failure) tx.announce({ type: 'topic', topic: 'push' })
    if (receipt.outcome === 'gone') this.subscriptions.remove(credential)
    else if (receipt.outcome === 'accepted') this.subscriptions.save({ ...current, failure: undefined })
    else {
      const { problem, retryAfterMs = 0 } = receipt
      const count = current.failure?.count ?? 0
      const retryAt = tx.now + Math.max(retryAfterMs, backoffMs(count, LONGEST_RETRY_MS, FIRST_RETRY_MS))
      const failure = { problem, count: count + 1, retryAt, isPause: retryAfterMs > 0 }
      this.subscriptions.save({ ...current, failure })
    }
  }
}
