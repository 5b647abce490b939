import { createHash } from 'node:crypto'
import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  createReadStream,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  statSync,
  truncateSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import Sqlite from 'better-sqlite3'
import { badInput, messageOf, SaysoError } from '../../../shared/contract/errors'
import { attempt } from '../../platform/attempt'
import { offerOfBackup } from '../../platform/backupFolder'
import { movePath, removePath } from '../../platform/heldFiles'
import { fileProblem } from '../../platform/readText'
import { checkDatabase, explain, NEWEST_FORMAT } from './database'
import { FILES, flushFile, flushFolder, sizeOf } from './databaseFiles'
import { findLoss } from './loss'

// A backup is a copy of the database with one more table, followed by the SHA-256 of that copy.
// The database holds credentials only as hashes, and the files that hold tokens are left out.
const CHECKSUM_BYTES = 32
const SQLITE_HEADER = 'SQLite format 3\0'
const FORMAT_OFFSET = 60
const APPLICATION_OFFSET = 68
/** "Says", in the header's field for an application's id. */
const BACKUP_ID = 0x53617973

export interface BackupFacts {
  madeAt: number
  config: Buffer | null
}

async function checksumOf(file: string, bytes: number): Promise<Buffer> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(file, { end: bytes - 1 })) hash.update(chunk)
  return hash.digest()
}

/** The format of the database in a backup. Nothing for any other file. */
async function formatOf(file: string): Promise<number | undefined> {
  const header = await buffer(createReadStream(file, { end: APPLICATION_OFFSET + 3 }))
  const isBackup =
    header.length > APPLICATION_OFFSET + 3 &&
    header.toString('latin1').startsWith(SQLITE_HEADER) &&
    header.readInt32BE(APPLICATION_OFFSET) === BACKUP_ID
  return isBackup ? header.readInt32BE(FORMAT_OFFSET) : undefined
}

/** Copies one moment of the database, while a host may be writing to it. The file appears whole or not at all. */
export async function writeBackup(home: string, file: string, now: number): Promise<{ bytes: number }> {
  const source = join(home, FILES.database)
  const loss = findLoss(home)
  if (loss) throw new SaysoError('ERR_STORAGE', `${loss} No backup was made.`, offerOfBackup(home))
  if (!sizeOf(source))
    throw new SaysoError('ERR_NOT_FOUND', `${home} has no database to back up.`, 'Check SAYSO_HOME.')
  checkDatabase(source)
  const folder = await draftFolderFor(file, home)
  try {
    const draft = join(folder, 'backup')
    withDatabase(source, { readonly: true }, (db) => db.prepare('VACUUM INTO ?').run(draft))
    const config = join(home, FILES.config)
    withDatabase(draft, {}, (db) => {
      db.pragma(`application_id = ${BACKUP_ID}`)
      db.exec('CREATE TABLE backup (made_at INTEGER NOT NULL, config BLOB) STRICT')
      db.prepare('INSERT INTO backup VALUES (?, ?)').run(
        now,
        existsSync(config) ? readFileSync(config) : null,
      )
      const verdict = db.pragma('quick_check(1)', { simple: true })
      if (verdict !== 'ok')
        throw new SaysoError(
          'ERR_STORAGE',
          `${source} is damaged (${verdict}). No backup was made.`,
          offerOfBackup(home),
        )
    })
    const bytes = statSync(draft).size
    appendFileSync(draft, await checksumOf(draft, bytes))
    flushFile(draft)
    movePath(draft, file)
    flushFolder(dirname(file))
    return { bytes: bytes + CHECKSUM_BYTES }
  } catch (cause) {
    throw explain(cause, source)
  } finally {
    removePath(folder)
  }
}

/** A backup may replace an earlier backup or an empty file, and nothing else. */
async function draftFolderFor(file: string, home: string): Promise<string> {
  const refusal = (problem: string): SaysoError =>
    badInput(`Cannot write a backup to ${file}: ${problem}.`, 'Name a new file in a folder of your own.')
  const there = attempt(() => statSync(file))
  if (there && !(there.isFile() && (there.size === 0 || (await formatOf(file)))))
    throw refusal('it exists, and is not a Sayso backup')
  const isInHome = attempt(() => realpathSync(dirname(file))) === realpathSync(home)
  if (isInHome && Object.values<string>(FILES).includes(basename(file))) throw refusal('Sayso uses that name')
  try {
    return mkdtempSync(`${file}.draft-`)
  } catch (cause) {
    throw refusal(`its folder cannot be used (${fileProblem(cause)})`)
  }
}

/** Refuses a file that is not a whole backup which this Sayso can read. */
export async function checkBackup(file: string): Promise<void> {
  const refusal = (problem: string, next = 'Choose another backup.'): SaysoError =>
    badInput(`${file} ${problem}. Nothing was changed.`, next)
  let format: number | undefined
  try {
    format = statSync(file).isFile() ? await formatOf(file) : undefined
  } catch (cause) {
    throw refusal(`cannot be read (${fileProblem(cause)})`)
  }
  if (!format) throw refusal('is damaged, or is not a Sayso backup', 'Give a file that `sayso backup` made.')
  if (format > NEWEST_FORMAT)
    throw refusal(
      `was made by a newer Sayso (format ${format}; this one reads up to ${NEWEST_FORMAT})`,
      'Upgrade Sayso.',
    )
  const bytes = statSync(file).size - CHECKSUM_BYTES
  const noted = await buffer(createReadStream(file, { start: bytes }))
  if (!noted.equals(await checksumOf(file, bytes))) throw refusal('is damaged: it was cut short or changed')
}

/** Makes an ordinary database of a backup that has been checked. */
export function unpackBackup(file: string, target: string): BackupFacts {
  copyFileSync(file, target)
  chmodSync(target, 0o600)
  truncateSync(target, statSync(target).size - CHECKSUM_BYTES)
  try {
    return withDatabase(target, {}, (db) => {
      const facts = db.prepare('SELECT made_at AS madeAt, config FROM backup').get() as BackupFacts
      db.exec('DROP TABLE backup; PRAGMA application_id = 0')
      return facts
    })
  } catch (cause) {
    throw badInput(
      `${file} cannot be unpacked (${messageOf(cause)}). Nothing was changed.`,
      'Choose another backup.',
    )
  }
}

function withDatabase<T>(file: string, options: Sqlite.Options, work: (db: Sqlite.Database) => T): T {
  const db = new Sqlite(file, options)
  try {
    return work(db)
  } finally {
    db.close()
  }
}
