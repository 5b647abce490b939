import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { KeptBackup } from '../../shared/contract/backups'
import { HOUR } from '../../shared/duration'
import { attempt } from './attempt'
import { movePath, removePath } from './heldFiles'

const KEPT_OF_EACH_KIND = 7
const NAME = /^(daily|manual|before-loss)-(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)\.sayso$/

/** Tells of a loss that the owner has yet to deal with. */
export const LOSS_FILE = 'loss.json'

export const backupFolder = (home: string): string => join(home, 'backups')

/** Windows allows no colon in a file's name. */
export const timeInName = (at: number): string => new Date(at).toISOString().replaceAll(':', '-')

/** The time is in the name, because copying a folder changes the times of its files. */
export function backupPath(home: string, kind: KeptBackup['kind'], madeAt: number): string {
  return join(backupFolder(home), `${kind}-${timeInName(madeAt)}.sayso`)
}

export function pathsIn(folder: string): string[] {
  return (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name))
}

/** Newest first. */
export function listBackups(home: string): KeptBackup[] {
  const folder = backupFolder(home)
  return pathsIn(folder)
    .flatMap((file) => {
      const [, kind, ...time] = NAME.exec(file.slice(folder.length + 1)) ?? []
      const madeAt = Date.parse(time.join(':'))
      const bytes = attempt(() => statSync(file).size)
      return madeAt && bytes ? { file, kind: kind as KeptBackup['kind'], madeAt, bytes } : []
    })
    .sort((one, other) => other.madeAt - one.madeAt)
}

/** Keeps the last seven of a kind, and removes the drafts that a crash left. */
export function pruneBackups(home: string, kind: 'daily' | 'manual'): void {
  const ofKind = listBackups(home).filter((backup) => backup.kind === kind)
  for (const { file } of ofKind.slice(KEPT_OF_EACH_KIND)) removePath(file)
  for (const draft of pathsIn(backupFolder(home)).filter((path) => /\.draft-\w{6}$/.test(path)))
    attempt(() => statSync(draft).mtimeMs < Date.now() - HOUR && removePath(draft))
}

/** Takes the backups out of the rotation, so that those of a database that lost data never push them out. */
export function protectBackups(home: string): void {
  for (const { file, madeAt } of listBackups(home)) movePath(file, backupPath(home, 'before-loss', madeAt))
}

/** Until the owner has dealt with a loss, the backups made since are of what was left, and are not offered. */
export function backupToOffer(home: string): KeptBackup | undefined {
  const backups = listBackups(home)
  const hasLoss = existsSync(join(home, LOSS_FILE))
  return hasLoss ? backups.find(({ kind }) => kind === 'before-loss') : backups[0]
}

/** The next step for a person whose database is damaged or incomplete. */
export function offerOfBackup(home: string): string {
  const latest = backupToOffer(home)
  return latest
    ? `To go back to the backup of ${new Date(latest.madeAt).toLocaleString()}, quit Sayso and run \`sayso restore "${latest.file}"\`.`
    : 'If you have a backup, quit Sayso and run `sayso restore FILE`.'
}
