import type { Limit } from '../../../shared/contract/permission'
import type { Database } from './database'

/** A statement that is prepared once, and called with the values to bind. */
export type Query<Result> = (...values: unknown[]) => Result

export function allRows<Row>(db: Database, sql: string): Query<Row[]> {
  const statement = db.prepare<unknown[], Row>(sql)
  return (...values) => statement.all(...values)
}

const BATCH_SIZE = 2 * 1024 * 1024

/** Takes items until they add up to about 2 MiB, and at least one. The rest of a lazy source is never loaded. */
export function oneBatch<Item>(items: Iterable<Item>, sizeOf: (item: Item) => number): Item[] {
  const batch: Item[] = []
  let size = 0
  for (const item of items) {
    batch.push(item)
    size += sizeOf(item)
    if (size >= BATCH_SIZE) break
  }
  return batch
}

/** The first rows, as many as make one batch. */
export function batchOfRows<Row>(db: Database, sql: string, sizeOf: (row: Row) => number): Query<Row[]> {
  const statement = db.prepare<unknown[], Row>(sql)
  return (...values) => oneBatch(statement.iterate(...values), sizeOf)
}

export function firstRow<Row>(db: Database, sql: string): Query<Row | undefined> {
  const statement = db.prepare<unknown[], Row>(sql)
  return (...values) => statement.get(...values)
}

/** The first column of the first row. NULL reads as undefined. */
export function firstValue<Value>(db: Database, sql: string): Query<Value | undefined> {
  const statement = db.prepare<unknown[], Value | null>(sql).pluck()
  return (...values) => statement.get(...values) ?? undefined
}

/** The query returns how many rows it changed. */
export function change(db: Database, sql: string): Query<number> {
  const statement = db.prepare(sql)
  return (...values) => statement.run(...values).changes
}

/** The query returns the rowid of the row that it added. `RETURNING` would cost a temporary table each time. */
export function insert(db: Database, sql: string): Query<number> {
  const statement = db.prepare(sql)
  return (...values) => Number(statement.run(...values).lastInsertRowid)
}

/** A condition on a table's `session`, for a person's limit. Bind it with `limitedTo`. */
export const WITHIN_LIMIT = '(@sessions IS NULL OR session IN (SELECT value FROM json_each(@sessions)))'

export const limitedTo = (sessions: Limit): { sessions: string | null } => ({
  sessions: sessions ? JSON.stringify(sessions) : null,
})
