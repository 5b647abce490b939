import { toPublicCard } from '../../../shared/cardKinds'
import { numberOfRef } from '../../../shared/ref'
import { briefOf } from '../../domain/approvals/brief'
import { deadlineOf } from '../../domain/approvals/deadline'
import type { ApprovalRecord } from '../../domain/approvals/record'
import { agentKey, askedAction, askerHas, groupOfRecord } from '../../domain/approvals/record'
import type { Database } from './database'
import type { HistoryIndex } from './historyIndex'
import { allRows, change, firstRow, firstValue, insert } from './queries'

/** `previous` is what is stored now, and nothing for a new approval. */
export type SaveApproval = (record: ApprovalRecord, previous: ApprovalRecord | undefined) => void

interface Place {
  n: number
  order: number | null
}

const SELECT_PLACE = 'SELECT n, history_order AS "order" FROM approvals'

// SQLite rewrites an index for each of its columns that an update names, so these two are set apart.
const WORDING = 'asked_as, fingerprint, version'
const PROGRESS = 'status, grp, owed, reader, relay, due_at, done_at, state, history_order'

const wordingOf = ({ askedAs, fingerprint, version }: ApprovalRecord): unknown[] => [
  askedAs,
  fingerprint,
  version,
]

function progressOf(record: ApprovalRecord, order: number | null): unknown[] {
  const { decision, delivery, relay, doneAt } = record
  const dueAt = deadlineOf(record)?.at
  return [
    decision.status,
    groupOfRecord(record),
    Number(!askerHas(delivery)),
    delivery.reader ? agentKey(delivery.reader) : null,
    relay ? agentKey(relay) : null,
    dueAt === undefined ? null : Math.ceil(Math.min(dueAt, Number.MAX_SAFE_INTEGER)),
    doneAt ?? null,
    JSON.stringify({ ...record, card: undefined }),
    order,
  ]
}

const IDENTITY = 'id, session, number, credential, asker, key, tool'

function identityOf({ id, ref, asker, key, card }: ApprovalRecord): unknown[] {
  const tool = askedAction(card)?.tool
  return [id, asker.session, numberOfRef(ref), asker.credential, agentKey(asker), key ?? null, tool ?? null]
}

const valuesFor = (columns: string): string => columns.replace(/\w+/g, '?')

/** Writes a record's row, its card if the version is new, its brief, and its place in History. */
export function approvalSaver(db: Database, history: HistoryIndex): SaveApproval {
  const all = [IDENTITY, WORDING, PROGRESS].join(', ')
  const add = insert(db, `INSERT INTO approvals (${all}) VALUES (${valuesFor(all)})`)
  const setWording = change(db, `UPDATE approvals SET (${WORDING}) = (${valuesFor(WORDING)}) WHERE n = ?`)
  const setProgress = change(db, `UPDATE approvals SET (${PROGRESS}) = (${valuesFor(PROGRESS)}) WHERE n = ?`)
  const placeOf = firstRow<Place>(db, `${SELECT_PLACE} WHERE id = ?`)
  const addVersion = change(db, 'INSERT INTO versions VALUES (?, ?, ?)')
  const saveBrief = change(db, 'REPLACE INTO briefs VALUES (?, ?)')

  function update(record: ApprovalRecord, previous: ApprovalRecord): number {
    const place = placeOf(record.id)
    if (!place) throw new Error(`${record.id} was not saved before.`)
    setProgress(...progressOf(record, history.move(place.order, record, previous)), place.n)
    const wording = wordingOf(record)
    if (String(wording) !== String(wordingOf(previous))) setWording(...wording, place.n)
    return place.n
  }

  function create(record: ApprovalRecord): number {
    const order = history.move(null, record, undefined)
    return add(...identityOf(record), ...wordingOf(record), ...progressOf(record, order))
  }

  return (record, previous) => {
    const n = previous ? update(record, previous) : create(record)
    if (record.version !== previous?.version)
      addVersion(n, record.version, JSON.stringify(toPublicCard(record.card)))
    saveBrief(n, JSON.stringify(briefOf(record)))
  }
}

/** Briefs and History's words can be made again from the records. A migration asks for that by leaving no brief. */
export function fillIfNoBriefs(
  db: Database,
  history: HistoryIndex,
  recordAt: (n: number) => ApprovalRecord | undefined,
): void {
  if (firstValue(db, 'SELECT 1 FROM briefs LIMIT 1')()) return
  const addBrief = change(db, 'INSERT INTO briefs VALUES (?, ?)')
  const setOrder = change(db, 'UPDATE approvals SET history_order = ? WHERE n = ?')
  db.transaction(() => {
    for (const { n, order } of allRows<Place>(db, SELECT_PLACE)()) {
      const record = recordAt(n)
      if (!record) continue
      addBrief(n, JSON.stringify(briefOf(record)))
      const first = order === null ? history.move(null, record, record) : null
      if (first !== null) setOrder(first, n)
    }
    history.catchUp()
  })()
}
