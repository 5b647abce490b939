import { chmodSync, closeSync, constants, fstatSync, openSync, statSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import type { Loss } from '../../../shared/contract/backups'
import { attempt } from '../../platform/attempt'
import type { AuditLog } from './audit'
import type { Database } from './database'
import { commitDraft, FILES, keepCopy, newDraft } from './databaseFiles'
import type { Mark } from './loss'

/** SQLite goes on writing to a file that was deleted, and reports success. This notices. */
export interface FileWatch {
  /** Why nothing more can be saved, if so. It costs two `stat` calls. */
  check(): Loss | undefined
  onLoss(listener: () => void): void
  /** Notes the last commit outside the database, for the next start to compare. */
  mark(): void
  close(): void
}

// Every mark has the same length, so that one write replaces the last.
const MARK_BYTES = 160
const LOG_FRAME_HEADER_BYTES = 24
// Settings are saved between commits, and may add a few pages that the file does not have yet.
const SPARE_PAGES = 8

export function watchFiles(home: string, db: Database, audit: AuditLog): FileWatch {
  const paths = {
    database: join(home, FILES.database),
    log: join(home, FILES.log),
    mark: join(home, FILES.mark),
  }
  const stat = (path: string): { ino: number; size: number } | undefined => attempt(() => statSync(path))
  const count = (pragma: string): number => Number(db.pragma(pragma, { simple: true }))
  const markFile = openSync(paths.mark, constants.O_WRONLY | constants.O_CREAT, 0o600)
  const listeners: (() => void)[] = []
  // SQLite creates its log at the first read.
  audit.head()
  let seen = { database: stat(paths.database), log: stat(paths.log) }
  let markedSeq = 0
  let loss: Loss | undefined

  /** SQLite shortens both files itself, but never to less than it needs. */
  function isCutShort(databaseBytes: number, logBytes: number): boolean {
    if (databaseBytes < (seen.database?.size ?? 0))
      return databaseBytes <= Math.max(0, count('page_count') - SPARE_PAGES) * count('page_size')
    if (logBytes >= (seen.log?.size ?? 0)) return false
    const [{ log: frames }] = db.pragma('wal_checkpoint(NOOP)') as [{ log: number }]
    return logBytes < frames * (count('page_size') + LOG_FRAME_HEADER_BYTES)
  }

  /** The open connection still reads a deleted file, so a whole copy can wait for the next start. */
  function rescue(): true | undefined {
    // A folder that was deleted may have another host by now.
    if (stat(paths.mark)?.ino !== fstatSync(markFile).ino) return undefined
    const copy = join(newDraft(home), FILES.database)
    db.prepare('VACUUM INTO ?').run(copy)
    chmodSync(copy, 0o600)
    keepCopy(home, Date.now())
    commitDraft(home)
    return true
  }

  function findLoss(): Loss | undefined {
    const database = stat(paths.database)
    const log = stat(paths.log)
    const lost = (how: string, next: string): Loss => ({
      message: `The database ${db.name} was ${how} while Sayso ran, so nothing more can be saved.`,
      next,
      needsRestart: true,
    })
    const restart = 'Restart Sayso, and restore a backup if you have one.'
    if (!database || !log || database.ino !== seen.database?.ino || log.ino !== seen.log?.ino)
      return lost(
        'removed or replaced',
        attempt(rescue) ? 'Restart Sayso. It has rescued every card.' : restart,
      )
    if (attempt(() => isCutShort(database.size, log.size)) ?? true) return lost('cut short', restart)
    seen = { database, log }
    return undefined
  }

  function mark(): void {
    const head = audit.head()
    if (head.seq === markedSeq) return
    writeSync(markFile, JSON.stringify({ ...head, at: Date.now() } satisfies Mark).padEnd(MARK_BYTES), 0)
    markedSeq = head.seq
  }

  attempt(mark)
  return {
    check() {
      if (loss || !db.open) return loss
      loss = findLoss()
      if (loss) for (const listener of listeners) listener()
      return loss
    },
    onLoss: (listener) => void listeners.push(listener),
    // The commit stands even if its mark cannot be written.
    mark: () => attempt(mark),
    close: () => closeSync(markFile),
  }
}
