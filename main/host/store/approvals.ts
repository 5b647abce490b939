import { withKind } from '../../../shared/cardKinds'
import type { PublicCard } from '../../../shared/contract/card'
import type { Limit } from '../../../shared/contract/permission'
import type { Agent, ApprovalRecord, Brief } from '../../domain/approvals/record'
import { agentKey } from '../../domain/approvals/record'
import { type Database, plannedOnce } from './database'
import { type HistoryIndex, historyIndex } from './historyIndex'
import { allRows, batchOfRows, firstValue, limitedTo, type Query, WITHIN_LIMIT } from './queries'
import { approvalSaver, fillIfNoBriefs, type SaveApproval } from './saveApproval'
import { queryMaker } from './searchWords'
import { upgradeRecord } from './upgradeRecord'

interface Row {
  state: string
  card: string
}

interface BriefRow {
  brief: string
  history_order: number
}

export interface ApprovalTable {
  save: SaveApproval
  /** A search finds only what this has caught up with. */
  words: Pick<HistoryIndex, 'isBehind' | 'catchUp'>
  byId(id: string): ApprovalRecord | undefined
  brief(id: string): Brief | undefined
  byRef(session: string, number: number): ApprovalRecord | undefined
  byKey(asker: Agent, key: string): ApprovalRecord | undefined
  cardAt(id: string, version: number): PublicCard | undefined
  lastNumber(session: string): number
  /** This agent's identical cards that are open, or whose outcome it does not have yet. */
  identical(asker: Agent, fingerprint: string): ApprovalRecord[]
  /** Among its latest uses of a tool, identical ones whose yes or no the agent has heard of, but no call has had. */
  toldOf(asker: Agent, tool: string, fingerprint: string): ApprovalRecord[]
  lastUseOfTool(asker: Agent, tool: string): ApprovalRecord | undefined
  /** Its cards that were denied or sent back since a time, and have had no second try. Newest first. */
  sentBack(asker: Agent, since: number): ApprovalRecord[]
  openCount(asker: Agent): { agent: number; host: number }
  /** Ended cards whose outcome this asker does not have yet. */
  owedTo(asker: Agent, limit: number): ApprovalRecord[]
  relayedBy(agent: Agent): ApprovalRecord[]
  beingReadBy(agent: Agent): ApprovalRecord[]
  /** The replies that any agent of this name is reading. */
  beingReadByName(name: string): ApprovalRecord[]
  unreadReplies(credential: string): ApprovalRecord[]
  open(): Brief[]
  openOf(asker: Agent): Brief[]
  oldestOpenOf(asker: Agent): Brief | undefined
  notDone(): Brief[]
  /** The gated cards that no longer wait, among so many cards before the latest `skipped`. Newest first. */
  endedActions(skipped: number, among: number): Brief[]
  /** Open cards that have the first of two approvals. */
  halfApproved(): ApprovalRecord[]
  doneSince(time: number, limit: number): Brief[]
  /** The cards that are done, newest first. A search also finds those that are answered but not yet done. */
  history(
    query: string,
    cursor: number | undefined,
    limit: number,
    sessions?: Limit,
  ): { briefs: Brief[]; cursor?: number }
  /** Fewer than `limit` when they are large. */
  due(now: number, limit: number): ApprovalRecord[]
  nextDue(): number | undefined
}

const SELECT = `SELECT state, card FROM approvals a
  CROSS JOIN versions v ON v.approval = a.n AND v.version = a.version`

const SELECT_BRIEF = 'SELECT brief, history_order FROM approvals CROSS JOIN briefs ON approval = n'

const toBrief = ({ brief }: BriefRow): Brief => JSON.parse(brief)

const toRecord = ({ state, card }: Row): ApprovalRecord => ({
  ...upgradeRecord(JSON.parse(state)),
  card: withKind<PublicCard>(JSON.parse(card)),
})

export function approvalTable(db: Database): ApprovalTable {
  const where = (condition: string): Query<ApprovalRecord[]> => {
    const select = allRows<Row>(db, plannedOnce(`${SELECT} WHERE ${condition}`))
    return (...values) => select(...values).map(toRecord)
  }
  const briefsWhere = (condition: string): Query<Brief[]> => {
    const select = allRows<BriefRow>(db, plannedOnce(`${SELECT_BRIEF} WHERE ${condition}`))
    return (...values) => select(...values).map(toBrief)
  }
  const endedActions =
    briefsWhere(`n <= (SELECT max(n) FROM approvals) - ? AND n > (SELECT max(n) FROM approvals) - ?
    AND +tool IS NOT NULL AND status != 'waiting' ORDER BY n DESC`)
  const value = <T>(sql: string): Query<T | undefined> => firstValue(db, plannedOnce(sql))

  const toQuery = queryMaker(db, 'history_words')
  const byId = where('id = ?')
  const brief = briefsWhere('id = ?')
  const byRef = where('session = ? AND number = ?')
  const byKey = where('asker = ? AND key = ?')
  const identical = where('owed AND asker = ? AND fingerprint = ?')
  const reworded = where('owed AND a.version > 1 AND asker = ? AND asked_as = ?')
  const toldOf = where(`n IN (SELECT n FROM approvals WHERE asker = ? AND tool = ? ORDER BY n DESC LIMIT 200)
    AND fingerprint = ? AND NOT owed
    AND (status = 'approved' AND due_at IS NOT NULL OR status = 'denied' AND state ->> 'uncollected')`)
  const lastUse = where('asker = ? AND tool = ? ORDER BY n DESC LIMIT 1')
  // Only a Session's latest cards are looked at, so that asking does not slow with age.
  const sentBack = where(`n IN (SELECT n FROM approvals one
    WHERE session = @session AND number > @after AND +asker = @asker AND +status IN ('denied', 'replied')
      AND coalesce(done_at, @since) >= @since
      AND NOT EXISTS (SELECT 1 FROM approvals CROSS JOIN briefs ON approval = n
        WHERE session = @session AND number > one.number AND +asker = @asker
          AND +status NOT IN ('withdrawn', 'expired') AND brief ->> 'revises' = one.id)
    ORDER BY number DESC LIMIT 5) ORDER BY n DESC`)
  const owedTo = where(`n IN (SELECT n FROM approvals WHERE owed AND asker = ?
    AND status NOT IN ('waiting', 'posted') ORDER BY n LIMIT ?)`)
  const relayedBy = where("grp = 'with_agent' AND relay = ?")
  const beingReadBy = where("grp = 'with_agent' AND reader = ?")
  const openOf = briefsWhere("grp != 'done' AND status = 'waiting' AND asker = ?")
  const oldestOpenOf = briefsWhere(`n = (SELECT min(+n) FROM approvals
    WHERE grp != 'done' AND status = 'waiting' AND asker = ?)`)
  const isDone = 'history_order IS NOT NULL AND done_at IS NOT NULL'
  const doneSince = briefsWhere(`n IN (SELECT n FROM approvals WHERE ${isDone}
    ORDER BY history_order DESC LIMIT ?) AND done_at >= ?`)
  const done = allRows<BriefRow>(
    db,
    `${SELECT_BRIEF} WHERE ${isDone} AND history_order < ? AND ${WITHIN_LIMIT}
    ORDER BY history_order DESC LIMIT ?`,
  )
  const found = allRows<BriefRow>(
    db,
    `${SELECT_BRIEF} WHERE history_order IN
    (SELECT rowid FROM history WHERE history MATCH ? AND rowid < ? AND (@sessions IS NULL OR EXISTS
      (SELECT 1 FROM approvals WHERE history_order = history.rowid AND ${WITHIN_LIMIT})) ORDER BY rowid DESC LIMIT ?)
    ORDER BY history_order DESC`,
  )
  const due = batchOfRows<Row>(
    db,
    plannedOnce(`${SELECT} WHERE due_at <= ? ORDER BY due_at LIMIT ?`),
    ({ state, card }) => state.length + card.length,
  )
  const cardAt = value<string>(
    'SELECT card FROM approvals JOIN versions v ON approval = n WHERE id = ? AND v.version = ?',
  )
  const lastNumber = value<number>(`SELECT max(number) FROM (
    SELECT max(number) AS number FROM approvals WHERE session = @session
    UNION ALL SELECT number FROM pruned_refs WHERE session = @session)`)
  const openOfAgent = value<number>(
    "SELECT count(*) FROM approvals WHERE grp != 'done' AND status = 'waiting' AND asker = ?",
  )
  const openOfHost = value<number>('SELECT count FROM open_count')

  const atOrder = where('history_order = ?')
  const words = historyIndex(db, (order) => atOrder(order)[0])
  const atRow = where('n = ?')
  fillIfNoBriefs(db, words, (n) => atRow(n)[0])

  return {
    save: approvalSaver(db, words),
    words,
    byId: (id) => byId(id)[0],
    brief: (id) => brief(id)[0],
    byRef: (session, number) => byRef(session, number)[0],
    byKey: (asker, key) => byKey(agentKey(asker), key)[0],
    cardAt(id, version) {
      const card = cardAt(id, version)
      return card === undefined ? undefined : JSON.parse(card)
    },
    lastNumber: (session) => lastNumber({ session }) ?? 0,
    identical: (asker, fingerprint) =>
      [identical, reworded].flatMap((find) => find(agentKey(asker), fingerprint)),
    toldOf: (asker, tool, fingerprint) => toldOf(agentKey(asker), tool, fingerprint),
    lastUseOfTool: (asker, tool) => lastUse(agentKey(asker), tool)[0],
    sentBack(asker, since) {
      const { session } = asker
      return sentBack({ session, after: (lastNumber({ session }) ?? 0) - 200, asker: agentKey(asker), since })
    },
    openCount: (asker) => ({ agent: openOfAgent(agentKey(asker)) ?? 0, host: openOfHost() ?? 0 }),
    owedTo: (asker, limit) => owedTo(agentKey(asker), limit),
    relayedBy: (agent) => relayedBy(agentKey(agent)),
    beingReadBy: (agent) => beingReadBy(agentKey(agent)),
    beingReadByName: where("grp = 'with_agent' AND reader ->> 2 = ?"),
    unreadReplies: where("grp != 'done' AND status = 'replied' AND +reader IS NULL AND credential = ?"),
    notDone: briefsWhere(
      "n IN (SELECT n FROM approvals INDEXED BY approvals_live WHERE grp != 'done') ORDER BY n",
    ),
    endedActions: (skipped, among) => endedActions(skipped, skipped + among),
    halfApproved: where(`n IN (SELECT n FROM approvals CROSS JOIN briefs ON approval = n
      WHERE grp != 'done' AND status = 'waiting' AND json_array_length(brief, '$.approvers') > 0)`),
    open: briefsWhere("grp != 'done' AND status = 'waiting'"),
    openOf: (asker) => openOf(agentKey(asker)),
    oldestOpenOf: (asker) => oldestOpenOf(agentKey(asker))[0],
    doneSince: (time, limit) => doneSince(limit, time),
    history(query, cursor = Number.MAX_SAFE_INTEGER, limit, sessions) {
      const match = toQuery(query)
      const within = limitedTo(sessions)
      // As a BigInt, since the full-text index ignores a bound on its rowid that arrives as a float.
      const rows = match ? found(match, BigInt(cursor), limit + 1, within) : done(cursor, limit + 1, within)
      const page = rows.slice(0, limit)
      return {
        briefs: page.map(toBrief),
        cursor: rows.length > limit ? page.at(-1)?.history_order : undefined,
      }
    },
    due: (now, limit) => due(now, limit).map(toRecord),
    nextDue: value<number>('SELECT min(due_at) FROM approvals WHERE due_at IS NOT NULL'),
  }
}
