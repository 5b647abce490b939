import type { ApprovalRecord } from '../../domain/approvals/record'
import type { Database } from './database'
import { allRows, change, firstValue } from './queries'
import { wordsOf } from './searchWords'

/** Indexing one card costs as much as the rest of an answer's commit, and many together cost little more. */
const INDEXED_TOGETHER = 32

/**
 * The order of the cards in History, and the words that find them. The index trails: it has every card up
 * to some place in that order, and the few after it are added together, or before a search.
 */
export interface HistoryIndex {
  /** Where a record belongs after a change. Call it before saving the record, with the place that it has. */
  move(order: number | null, record: ApprovalRecord, previous: ApprovalRecord | undefined): number | null
  isBehind(): boolean
  catchUp(): void
}

const isInHistory = ({ doneAt, decision }: ApprovalRecord): boolean =>
  doneAt !== undefined || decision.answer !== undefined

export function historyIndex(
  db: Database,
  recordAt: (order: number) => ApprovalRecord | undefined,
): HistoryIndex {
  const LAST_INDEXED = 'SELECT coalesce(max(id), 0) FROM history_docsize'
  const isIndexed = firstValue<1>(db, 'SELECT 1 FROM history_docsize WHERE id = ?')
  const behind = allRows<{ place: number }>(
    db,
    `SELECT history_order AS place FROM approvals WHERE history_order > (${LAST_INDEXED}) ORDER BY place`,
  )
  const lastOrder = firstValue<number>(
    db,
    'SELECT max(history_order) FROM approvals WHERE history_order NOT NULL',
  )
  const index = change(db, 'INSERT INTO history (rowid, words) VALUES (?, ?)')
  const unindex = change(db, 'DELETE FROM history WHERE rowid = ?')

  function catchUp(): void {
    for (const { place } of behind()) {
      const record = recordAt(place)
      if (record) index(BigInt(place), wordsOf(record))
    }
  }

  function putFirst(): number {
    const order = (lastOrder() ?? 0) + 1
    if (order % INDEXED_TOGETHER === 0) catchUp()
    return order
  }

  return {
    move(order, record, previous) {
      const hasMoved = order === null || (record.doneAt === undefined) !== (previous?.doneAt === undefined)
      const { status, answer } = record.decision
      const hasNewWords = status !== previous?.decision.status || answer?.at !== previous.decision.answer?.at
      if (!hasMoved && !hasNewWords) return order
      const next = isInHistory(record) ? (hasMoved ? putFirst() : order) : null
      if (order === null || !isIndexed(order)) return next
      unindex(BigInt(order))
      if (next === order) index(BigInt(order), wordsOf(record))
      return next
    },
    isBehind: () => behind().length > 0,
    catchUp,
  }
}
