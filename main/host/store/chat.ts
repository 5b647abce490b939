import type { Limit } from '../../../shared/contract/permission'
import type { ChatContent, ChatEntry } from '../../../shared/contract/screen'
import type { Database } from './database'
import {
  allRows,
  batchOfRows,
  change,
  firstValue,
  insert,
  limitedTo,
  type Query,
  WITHIN_LIMIT,
} from './queries'

export interface NewEntry {
  session: string
  author: string
  content: ChatContent
  /** Writing under the same tag again replaces the entry's content, in its place. */
  tag?: string
  /** Whose inbox gets it. */
  mailbox?: string
  to?: string
}

export interface ChatTable {
  save(entry: NewEntry, now: number): ChatEntry
  byTag(tag: string): ChatEntry | undefined
  /** The last `limit` entries before one, oldest first. Here and in `after`, fewer when they are large. */
  page(session: string, before: number | undefined, limit: number): { entries: ChatEntry[]; more: boolean }
  /** Of every Session within the limit, oldest first. */
  after(id: number, limit: number, sessions: Limit): ChatEntry[]
  undelivered(mailbox: string, limit: number): ChatEntry[]
  /** Returns the entry, unless it is another mailbox's or was already picked up. */
  pickUp(id: number, mailbox: string, now: number): ChatEntry | undefined
}

interface Row extends Pick<ChatEntry, 'id' | 'session' | 'author' | 'at'> {
  content: string
  recipient: string | null
  picked_up_at: number | null
}

function toEntry({ id, session, author, at, content, recipient, picked_up_at }: Row): ChatEntry {
  const receipt = { to: recipient ?? undefined, pickedUpAt: picked_up_at ?? undefined }
  return { id, session, author, at, content: JSON.parse(content), ...receipt }
}

export function chatTable(db: Database): ChatTable {
  const entries = (sql: string): Query<ChatEntry[]> => {
    const query = allRows<Row>(db, sql)
    return (...values) => query(...values).map(toEntry)
  }
  const batch = (sql: string): Query<ChatEntry[]> => {
    const query = batchOfRows<Row>(db, sql, ({ content }) => content.length)
    return (...values) => query(...values).map(toEntry)
  }
  const add = insert(
    db,
    'INSERT INTO chat (session, author, at, content, tag, mailbox, recipient) VALUES (?, ?, ?, ?, ?, ?, ?)',
  )
  const replace = change(db, 'UPDATE chat SET content = ? WHERE id = ?')
  const page = batch('SELECT * FROM chat WHERE session = ? AND id < ? ORDER BY id DESC LIMIT ?')
  const after = batch(`SELECT * FROM chat WHERE id > ? AND ${WITHIN_LIMIT} ORDER BY id LIMIT ?`)
  const anyBefore = firstValue<number>(db, 'SELECT id FROM chat WHERE session = ? AND id < ? LIMIT 1')
  const byTag = entries('SELECT * FROM chat WHERE tag = ?')
  const waiting = 'mailbox = ? AND picked_up_at IS NULL'
  const pickUp = entries(`UPDATE chat SET picked_up_at = ? WHERE id = ? AND ${waiting} RETURNING *`)

  return {
    save({ session, author, content, tag = null, mailbox = null, to }, at) {
      const json = JSON.stringify(content)
      const [earlier] = tag === null ? [] : byTag(tag)
      if (!earlier) {
        const id = add(session, author, at, json, tag, mailbox, to ?? null)
        return { id, session, author, at, content, to }
      }
      replace(json, earlier.id)
      return { ...earlier, content }
    },
    after: (id, limit, sessions) => after(id, limit, limitedTo(sessions)),
    byTag: (tag) => byTag(tag)[0],
    page(session, before = Number.MAX_SAFE_INTEGER, limit) {
      const found = page(session, before, limit).reverse()
      return { entries: found, more: anyBefore(session, found[0]?.id ?? 0) !== undefined }
    },
    undelivered: entries(`SELECT * FROM chat WHERE ${waiting} ORDER BY id LIMIT ?`),
    pickUp: (id, mailbox, now) => pickUp(now, id, mailbox)[0],
  }
}
