import {
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs'
import { join } from 'node:path'
import { attempt } from '../../platform/attempt'
import { LOSS_FILE, timeInName } from '../../platform/backupFolder'
import { replaceFile } from '../../platform/dataFolder'
import { movePath, removePath } from '../../platform/heldFiles'

/** The names, in the data folder, of the database and of what is kept beside it. */
export const FILES = {
  database: 'sayso.db',
  log: 'sayso.db-wal',
  logIndex: 'sayso.db-shm',
  config: 'config.json',
  /** The last audit event that was committed. */
  mark: 'last-commit.json',
  loss: LOSS_FILE,
  /** Holds a folder for each damaged or replaced database. */
  kept: 'kept',
  /** Holds the files that are to replace the present ones, while they are made and once they are ready. */
  draft: 'replacement.draft',
  ready: 'replacement',
} as const

export const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size

/** Waits until a file is on the disk. */
export function flushFile(path: string, flags = 'r+'): void {
  const file = openSync(path, flags)
  try {
    fsyncSync(file)
  } finally {
    closeSync(file)
  }
}

/** Windows cannot flush a folder. */
export const flushFolder = (path: string): void => attempt(() => flushFile(path, 'r'))

/** Copies the database, its log and config.json to a new folder, and returns it. Nothing if there are none. */
export function keepCopy(home: string, now: number): string | undefined {
  const names = [FILES.database, FILES.log, FILES.config].filter((name) => existsSync(join(home, name)))
  if (names.length === 0) return undefined
  mkdirSync(join(home, FILES.kept), { recursive: true, mode: 0o700 })
  const folder = mkdtempSync(join(home, FILES.kept, `${timeInName(now)}-`))
  for (const name of names) {
    copyFileSync(join(home, name), join(folder, name))
    attempt(() => flushFile(join(folder, name)))
  }
  for (const path of [folder, join(home, FILES.kept)]) flushFolder(path)
  return folder
}

export function newDraft(home: string): string {
  const draft = join(home, FILES.draft)
  removePath(draft)
  mkdirSync(draft, { mode: 0o700 })
  return draft
}

/** The one step that decides a replacement. A crash before it changes nothing, and after it the next start finishes. */
export function commitDraft(home: string): void {
  const draft = join(home, FILES.draft)
  flushFile(join(draft, FILES.database))
  flushFolder(draft)
  movePath(draft, join(home, FILES.ready))
  flushFolder(home)
}

/** Puts a committed replacement in place, if there is one. Each step can be repeated. The folder must be locked. */
export function finishReplacement(home: string): void {
  const ready = join(home, FILES.ready)
  if (!existsSync(ready)) return
  if (existsSync(join(ready, FILES.config))) {
    const config = join(home, FILES.config)
    // People link this file into their dotfiles.
    replaceFile(attempt(() => realpathSync(config)) ?? config, readFileSync(join(ready, FILES.config)))
  }
  if (existsSync(join(ready, FILES.database))) {
    for (const name of [FILES.log, FILES.logIndex, FILES.mark, FILES.loss]) removePath(join(home, name))
    // The old log must be gone for good before the new database is there, or SQLite would apply it.
    flushFolder(home)
    movePath(join(ready, FILES.database), join(home, FILES.database))
    flushFolder(home)
  }
  removePath(ready)
}
