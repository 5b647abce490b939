import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Restored } from '../../../../shared/contract/backups'
import { narrower, TEAM_ROLES } from '../../../../shared/contract/permission'
import { attempt } from '../../../platform/attempt'
import { listBackups, pathsIn } from '../../../platform/backupFolder'
import { replaceFile } from '../../../platform/dataFolder'
import { removePath } from '../../../platform/heldFiles'
import { FolderHasHost } from '../../../platform/hostProcess'
import { Transaction } from '../../core/transaction'
import { checkBackup, unpackBackup } from '../../store/backupFile'
import { credentialStore } from '../../store/credentials'
import { commitDraft, FILES, finishReplacement, keepCopy, newDraft } from '../../store/databaseFiles'
import { lockFolder } from '../../store/folderLock'
import { examine } from '../../store/loss'
import { type Revocation, restoreQueries, revocationsIn, type Salvage, salvage } from '../../store/salvage'
import { openStore } from '../../store/store'
import { voidOldYeses } from './voidOldYeses'

/** Replaces a folder's database and config.json with a backup's. All is prepared aside, then swapped in one step. */
export async function restore(home: string, file: string, now: number): Promise<Restored> {
  await checkBackup(file)
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const release = lockFolder(home)
  if (!release) {
    throw new FolderHasHost(
      'ERR_FORBIDDEN',
      `Sayso is running on ${home}. Nothing was changed.`,
      'Quit Sayso, or stop `sayso serve`, and restore again. `host.json` in that folder has its process id.',
    )
  }
  try {
    finishReplacement(home)
    const draft = newDraft(home)
    const { madeAt, config } = unpackBackup(file, join(draft, FILES.database))
    const changes = prepareDatabase(home, draft, madeAt, now)
    const present = attempt(() => readFileSync(join(home, FILES.config)))
    const configChanged = config ? !present?.equals(config) : present !== undefined
    if (configChanged) replaceFile(join(draft, FILES.config), config ?? '{}\n')
    const keptIn = keepCopy(home, now)
    commitDraft(home)
    finishReplacement(home)
    return { madeAt, keptIn, configChanged, ...changes }
  } finally {
    removePath(join(home, FILES.draft))
    release()
  }
}

/** Takes out of the backup's database all that could let something through a second time. */
function prepareDatabase(
  home: string,
  draft: string,
  madeAt: number,
  now: number,
): Pick<Restored, 'rolledBack' | 'expired' | 'revoked'> {
  const replaced = salvage(join(home, FILES.database))
  const backedUp = salvage(join(draft, FILES.database))
  const revocations = unique([...replaced.revocations, ...revocationsKeptAside(home)], backedUp.revocations)
  // A database that has lost data cannot say what happened since the backup.
  const isWhole = examine(home) === undefined
  const rolledBack = isWhole ? difference(replaced, backedUp) : undefined

  const store = openStore(draft)
  try {
    return store.db.transaction(() => {
      const tx = new Transaction(store, now, [])
      tx.audit('backup.restored', { madeAt: new Date(madeAt).toISOString(), ...rolledBack })
      keepLowerRoles(tx, replaced.people)
      restoreQueries(store.db).reserveRefs(replaced.lastRefs)
      const expired = voidOldYeses(tx, isWhole ? replaced.cards : [])
      return { rolledBack, expired, revoked: revokeAgain(tx, revocations) }
    })()
  } finally {
    store.close()
  }
}

/** Earlier remains and later backups may know of a revocation that the present database has lost. */
function revocationsKeptAside(home: string): Revocation[] {
  const remains = pathsIn(join(home, FILES.kept)).map((folder) => join(folder, FILES.database))
  return [...remains, ...listBackups(home).map(({ file }) => file)].flatMap(revocationsIn)
}

function unique(revocations: Revocation[], known: Revocation[]): Revocation[] {
  const keyOf = ({ name, revokedAt }: Revocation): string => `${revokedAt} ${name}`
  const seen = new Set(known.map(keyOf))
  return revocations.filter((one) => !seen.has(keyOf(one)) && seen.add(keyOf(one)))
}

function difference(replaced: Salvage, backedUp: Salvage): Restored['rolledBack'] {
  if (!replaced.cards || !replaced.eventHashes) return undefined
  const cards = new Set(backedUp.cards?.map(({ id }) => id))
  const events = new Set(backedUp.eventHashes)
  return {
    cards: replaced.cards.filter(({ id }) => !cards.has(id)).length,
    events: replaced.eventHashes.filter((hash) => !events.has(hash)).length,
  }
}

/** A restore gives nobody back a place on the team, a higher role or a Session. */
function keepLowerRoles({ store: { people } }: Transaction, replaced: Salvage['people']): void {
  for (const present of replaced) {
    const earlier = people.named(present.name)
    if (!earlier && !present.removed) continue
    const role = TEAM_ROLES.find((one) => one === present.role || one === earlier?.role) ?? present.role
    people.save({
      name: earlier?.name ?? present.name,
      role,
      sessions: narrower(present.sessions, earlier?.sessions),
      removed: present.removed || earlier?.removed === true,
    })
  }
}

/** Every revocation goes into the restored log, so that restoring a second time finds it too. */
function revokeAgain(tx: Transaction, revocations: Revocation[]): string[] {
  for (const revocation of revocations) tx.audit('credential.revoked', { ...revocation, by: 'restore' })
  const credentials = credentialStore(tx.store.db)
  // A name can be given out again, to a credential that is made after the revocation.
  const revoked = credentials
    .all()
    .filter(({ name, createdAt }) =>
      revocations.some((one) => one.name === name && one.revokedAt >= createdAt),
    )
  for (const { id } of revoked) credentials.remove(id)
  return revoked.map(({ name }) => name)
}
