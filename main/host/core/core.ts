import type { Approval } from '../../../shared/contract/approval'
import type { CardRow, Change } from '../../../shared/contract/screen'
import { rowFor } from '../../../shared/team'
import type { ReadToolCall } from '../../../shared/toolCall'
import { deadlineOf } from '../../domain/approvals/deadline'
import { type Surroundings, toApproval, toRow } from '../../domain/approvals/present'
import type { Agent, ApprovalRecord, Brief } from '../../domain/approvals/record'
import type { Clock } from '../../platform/clock'
import type { Store } from '../store/store'
import { type Authorize, authorizer } from './authorize'
import { Deadlines } from './deadlines'
import { Feed } from './feed'
import type { Locate } from './limit'
import { agentOfTopic, cardOfTopic, topic, topicsOf } from './topics'
import { type PersonListener, type SaveListener, Transaction, type Write } from './transaction'
import { WaitingRoom } from './waitingRoom'

export const surroundingsOf = ({ sessions, team }: Store): Surroundings => ({
  namingOf: sessions.facts,
  hasTeammates: team.hasTeammates,
})

/**
 * Runs every feature's writes: it commits a change, and only then wakes the calls that wait for it.
 * A feature names the members that it uses, as `Pick<Core, …>`.
 */
export class Core {
  readonly authorize: Authorize
  readonly feed: Feed
  readonly deadlines: Deadlines
  readonly waiting: WaitingRoom
  readonly #saveListeners: SaveListener[] = []
  readonly #personListeners: PersonListener[] = []
  readonly #justSaved = new Map<string, ApprovalRecord>()
  #describeAgent: (agent: Agent) => Change[] = () => []
  #stopped = false

  constructor(
    readonly store: Store,
    readonly clock: Clock,
    readonly readToolCall: ReadToolCall,
    locate: Locate,
  ) {
    this.authorize = authorizer(store, locate)
    this.feed = new Feed(store)
    this.waiting = new WaitingRoom(clock, (name) => this.#listeningChanged(name))
    this.deadlines = new Deadlines(this)
    this.deadlines.rearm()
  }

  readonly write: Write = (work) =>
    new Promise((resolve, reject) => {
      this.store.commit(
        () => {
          this.#justSaved.clear()
          const tx = new Transaction(this.store, this.clock.now(), this.#saveListeners, this.#personListeners)
          return { tx, value: work(tx) }
        },
        (result) => {
          if ('error' in result) return reject(result.error)
          const { tx, value } = result.value
          // Wake the waiting agent before replying to the writer: its latency is what the person feels.
          const isAwaited = [...tx.records.keys()].some((id) => this.waiting.isWaiting(topic.card(id)))
          if (isAwaited) setImmediate(resolve, value)
          else resolve(value)
          this.#committed(tx)
        },
      )
    })

  onSave(listener: SaveListener): void {
    this.#saveListeners.push(listener)
  }

  onPersonChange(listener: PersonListener): void {
    this.#personListeners.push(listener)
  }

  /** Sets what the screens are told when an agent changes, or starts or stops listening. */
  describeAgentsWith(describe: (agent: Agent) => Change[]): void {
    this.#describeAgent = describe
  }

  /** The record as it is stored, if the last commit saved it. That spares a call that it woke the reading. */
  justSaved(id: string): ApprovalRecord | undefined {
    return this.#justSaved.get(id)
  }

  /** Whether a live call is on this card itself: waiting, or between two requests. */
  isAttended(id: string): boolean {
    return this.waiting.isWaiting(topic.card(id)) || this.waiting.holder(topic.card(id)) !== undefined
  }

  /** A row that leaves the host is made for its `viewer`. */
  row(record: Brief, viewer?: { name: string }): CardRow {
    const row = toRow(record, this.#isListening(record), surroundingsOf(this.store))
    return viewer ? rowFor(row, viewer.name) : row
  }

  approval(record: ApprovalRecord): Approval {
    return toApproval(record, this.#isListening(record), surroundingsOf(this.store))
  }

  /** Resolves once the writes already under way are committed. */
  async stop(): Promise<void> {
    this.#stopped = true
    this.deadlines.stop()
    await this.write(() => {}).catch(() => {})
    this.waiting.close()
  }

  #isListening({ id, asker, decision: { status } }: Brief): boolean {
    return status === 'waiting' && (this.isAttended(id) || this.waiting.isWaiting(topic.inbox(asker)))
  }

  #committed({ records, cardsToShow, agents, topics, views, changes }: Transaction): void {
    for (const record of records.values()) {
      this.#justSaved.set(record.id, record)
      this.deadlines.note(deadlineOf(record)?.at ?? Infinity)
      for (const name of topicsOf(record)) this.waiting.wake(name)
    }
    for (const name of topics) this.waiting.wake(name)
    this.feed.publish(() => [
      ...[...views.values()].flatMap((describe) => describe() ?? []),
      ...[...cardsToShow.filter(({ id }) => !records.has(id)), ...records.values()].map((record) =>
        this.#cardChange(record),
      ),
      ...[...agents.values()].flatMap(this.#describeAgent),
      ...changes,
    ])
  }

  /** A call came or went. That may pass a reply to the next reader, or change whether anyone listens. */
  #listeningChanged(name: string): void {
    if (this.#stopped) return
    const { approvals } = this.store
    const id = cardOfTopic(name)
    const agent = agentOfTopic(name)
    const record = id === undefined ? undefined : (this.justSaved(id) ?? approvals.brief(id))
    if (record?.decision.status === 'replied' && !record.delivery.reader)
      for (const next of topicsOf(record)) this.waiting.wake(next)
    this.feed.publish(() => {
      const open = agent ? approvals.openOf(agent) : record?.decision.status === 'waiting' ? [record] : []
      return [...open.map((card) => this.#cardChange(card)), ...(agent ? this.#describeAgent(agent) : [])]
    })
  }

  #cardChange(record: Brief): Change {
    return { type: 'card', card: this.row(record) }
  }
}
