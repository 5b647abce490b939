import { randomUUID } from 'node:crypto'
import { badInput } from '../../../shared/contract/errors'
import { MINUTE } from '../../../shared/duration'
import { isSameName } from '../../../shared/people'
import type { Facts } from '../../domain/approvals/step'
import { OWNER } from '../core/caller'
import type { Core } from '../core/core'
import type { Transaction } from '../core/transaction'
import { type CredentialStore, credentialStore, type StoredCredential } from '../store/credentials'
import type { Approvers } from './approvers'
import { NotSignedIn } from './errors'
import { endedBy, noteWhy, type Revocation } from './revocations'
import { hashOf, newToken } from './tokens'

type NewCredential = Pick<StoredCredential, 'name' | 'kind' | 'person' | 'owner' | 'pairedBy'>

const SAVE_LAST_USE_EVERY = 10 * MINUTE

export const roleOf = ({ person }: NewCredential): 'agent' | 'person' =>
  person === null ? 'agent' : 'person'

/** Named tokens and paired devices, kept in memory so that a request reads and writes no table. */
export class Credentials {
  private readonly store: CredentialStore
  private readonly byHash: Map<string, StoredCredential>
  private readonly savedUse = new Map<string, number>()

  constructor(
    private readonly core: Pick<Core, 'store' | 'clock' | 'write'>,
    private readonly approvers: Approvers,
  ) {
    this.store = credentialStore(core.store.db)
    this.byHash = new Map(this.store.all().map((credential) => [credential.hash, credential]))
  }

  all(): StoredCredential[] {
    return [...this.byHash.values()]
  }

  byId(id: string | undefined): StoredCredential | undefined {
    return this.all().find((credential) => credential.id === id)
  }

  /** Finds a credential, and notes that it was used. */
  use(hash: string): StoredCredential | undefined {
    const credential = this.byHash.get(hash)
    if (!credential) return undefined
    const now = this.core.clock.now()
    credential.lastUsedAt = now
    if (now - (this.savedUse.get(credential.id) ?? -Infinity) >= SAVE_LAST_USE_EVERY) {
      void this.saveLastUse([credential])
    }
    return credential
  }

  /** Resolves to the token. A device whose name is taken gets a number; a token's name is refused. */
  async add(fields: NewCredential, by: string): Promise<string> {
    const token = newToken()
    const credential = await this.core.write((tx) => {
      const createdAt = this.core.clock.now()
      const existing = this.store.all()
      if (fields.pairedBy && !existing.some(({ id }) => id === fields.pairedBy)) throw new NotSignedIn()
      const name = freeName(fields, existing)
      const added = { ...fields, id: randomUUID(), name, hash: hashOf(token), createdAt, lastUsedAt: null }
      this.store.add(added)
      if (added.person !== null && added.person !== OWNER) join(tx, added.person)
      tx.audit('credential.added', { ...auditFields(added), by })
      tx.announce({ type: 'topic', topic: 'access' })
      return added
    })
    this.byHash.set(credential.hash, credential)
    return token
  }

  /** Resolves to all that were revoked. `People.revoke` also ends their calls and their links. */
  async revoke(revocation: Revocation): Promise<StoredCredential[]> {
    const { by, leaving, isSignOut } = revocation
    const ended = await this.core.write((tx) => {
      const ending = endedBy(revocation, this.store.all())
      noteWhy(tx.store, ending, revocation)
      for (const credential of ending) {
        if (isSignOut) this.store.passOnDevices(credential.id)
        this.store.remove(credential.id)
        tx.audit('credential.revoked', { ...auditFields(credential), by })
        const { cards } = tx.store.list({
          all: false,
          limit: Number.MAX_SAFE_INTEGER,
          credential: credential.id,
        })
        for (const { id } of cards) {
          const record = tx.store.approvals.byId(id)
          if (record) tx.apply(record, { type: 'revokeAsker', by })
        }
      }
      if (leaving) {
        tx.audit('person.removed', { person: leaving.name, by })
        tx.savePerson({ ...leaving, removed: true })
      }
      this.approvers.dropLapsed(tx)
      tx.announce({ type: 'topic', topic: 'access' })
      return ending
    })
    for (const { hash } of ended) this.byHash.delete(hash)
    for (const credential of this.all())
      credential.owner = this.core.store.team.ownerOf(credential.id) ?? null
    return ended
  }

  stop(): Promise<void> {
    return this.saveLastUse(this.all().filter(({ id }) => this.savedUse.has(id)))
  }

  private async saveLastUse(credentials: StoredCredential[]): Promise<void> {
    if (credentials.length === 0) return
    const now = this.core.clock.now()
    for (const { id } of credentials) this.savedUse.set(id, now)
    await this.core
      .write((tx) => {
        for (const credential of credentials) this.store.saveLastUse(credential)
        tx.announce({ type: 'topic', topic: 'access' })
      })
      // A full disk is reported by the writes that matter.
      .catch(() => {})
  }
}

/** A first credential makes a teammate. One who comes back has the role and the limit that are kept for them. */
function join(tx: Transaction, name: string): void {
  const known = tx.store.people.named(name)
  if (known && !known.removed) return
  tx.savePerson({ name, role: 'member', ...known, removed: false })
}

function auditFields(credential: StoredCredential): Facts {
  const { name, kind, person, owner } = credential
  return { name, kind, role: roleOf(credential), person, owner: owner ?? undefined }
}

/** Revoking goes by name, so a credential may not share one with another, nor with someone else. */
function freeName({ name, kind, person }: NewCredential, existing: StoredCredential[]): string {
  const holderOf = (wanted: string): StoredCredential | undefined =>
    existing.find(
      (other) =>
        isSameName(other.name, wanted) || (other.person !== person && isSameName(other.person, wanted)),
    )
  const holder = holderOf(name)
  if (!holder) return name
  if (kind === 'token') {
    throw badInput(
      `name: ${name} is already the name of a credential or a person.`,
      person && holder.person
        ? `For another token of ${holder.person}'s, pick another name and give ${holder.person} as its person (--person). A new name alone makes a new person.`
        : 'Pick another name, or revoke that one first.',
    )
  }
  let number = 2
  while (holderOf(`${name} ${number}`)) number++
  return `${name} ${number}`
}
