import { existsSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import type { Loss } from '../../../shared/contract/backups'
import { toFailure } from '../../../shared/contract/errors'
import { counted } from '../../../shared/text'
import { listBackups, offerOfBackup, protectBackups } from '../../platform/backupFolder'
import { readHostData, writeHostData } from '../../platform/dataFolder'
import { removePath } from '../../platform/heldFiles'
import type { Link } from './audit'
import { checkDatabase, explain } from './database'
import { FILES, keepCopy, sizeOf } from './databaseFiles'

/** Written after each commit and never flushed, so that it may lag behind the database but never leads it. */
export interface Mark extends Link {
  at: number
}

function readMark(home: string): Mark | undefined {
  const mark = readHostData<Mark>(home, FILES.mark)
  return mark && mark.seq > 0 && typeof mark.hash === 'string' ? mark : undefined
}

/** What the database lacks of all that was committed to it, in words. It changes nothing. */
export function findLoss(home: string): string | undefined {
  const file = join(home, FILES.database)
  const mark = readMark(home)
  const upTo = mark ? `, up to ${new Date(mark.at).toLocaleString()}` : ''
  const size = sizeOf(file)
  // Before SQLite sees the file, since it deletes the log of an empty one.
  if (!size) {
    const hadData =
      mark || listBackups(home).length > 0 || (size === 0 && existsSync(join(home, 'owner.json')))
    if (!hadData) return undefined
    return `The database was ${size === 0 ? 'emptied' : 'removed'}. All its cards, history and paired devices are missing${upTo}.`
  }
  if (!mark) return undefined
  const { last, hashAtMark = mark.hash } = readProgress(file, mark)
  if (hashAtMark !== mark.hash)
    return `The database was replaced by another. What Sayso had saved is missing${upTo}.`
  if (last.seq >= mark.seq) return undefined
  const from = last.at ? ` from ${new Date(last.at).toLocaleString()}` : ''
  return `The database was replaced by an older one, or its log was damaged. It is missing ${counted(mark.seq - last.seq, 'change')} to cards, answers and access${from}${upTo}.`
}

function readProgress(file: string, mark: Mark): { last: { seq: number; at?: number }; hashAtMark?: string } {
  let db: Sqlite.Database | undefined
  try {
    db = new Sqlite(file, { readonly: true })
    if (!db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'audit_head'").get())
      return { last: { seq: 0 } }
    return {
      last: db.prepare<[], Mark>('SELECT seq, at FROM audit_head LEFT JOIN audit USING (seq)').get() ?? {
        seq: 0,
      },
      hashAtMark: db.prepare<[number], string>('SELECT hash FROM audit WHERE seq = ?').pluck().get(mark.seq),
    }
  } catch (cause) {
    throw explain(cause, file)
  } finally {
    db?.close()
  }
}

/** Run before the database is opened for writing. It keeps the remains, and a notice that outlives a restart. */
export function recordLoss(home: string, now: number): void {
  const message = findLoss(home)
  if (!message) return
  // A database that is newer or damaged is refused, and stays where it is.
  if (sizeOf(join(home, FILES.database))) checkDatabase(join(home, FILES.database))
  const keptIn = keepCopy(home, now)
  protectBackups(home)
  const next = `${offerOfBackup(home)}${keptIn ? ` What was left is kept in ${keptIn}.` : ''}`
  writeHostData(home, FILES.loss, { message, next } satisfies Loss)
  console.error(`${message} ${next}`)
  const stale = sizeOf(join(home, FILES.database)) ? [] : [FILES.database, FILES.log, FILES.logIndex]
  for (const name of [...stale, FILES.mark]) removePath(join(home, name))
}

export const recordedLoss = (home: string): Loss | undefined => readHostData(home, FILES.loss)

export const forgetLoss = (home: string): void => removePath(join(home, FILES.loss))

/** All that is wrong with a folder's database, whether or not a host runs. */
export function examine(home: string): Loss | undefined {
  if (existsSync(join(home, FILES.ready))) {
    const message = 'A restored or rescued database is waiting to be put in place.'
    return { message, next: 'Restart Sayso.', needsRestart: true }
  }
  try {
    const message = findLoss(home)
    if (message) return { message, next: offerOfBackup(home) }
    if (sizeOf(join(home, FILES.database))) checkDatabase(join(home, FILES.database))
    return recordedLoss(home)
  } catch (cause) {
    const { message, next } = toFailure(cause).error
    return { message, next }
  }
}
