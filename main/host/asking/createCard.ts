import { hash, randomInt } from 'node:crypto'
import { withoutContext } from '../../../shared/agentContext'
import { type Card, toPublicCard, traitsOf } from '../../../shared/cardKinds'
import { writtenOf } from '../../../shared/comments'
import type { EarlierReply } from '../../../shared/contract/approval'
import type { CardFields } from '../../../shared/contract/card'
import { badInput, SaysoError } from '../../../shared/contract/errors'
import { LIMITS } from '../../../shared/contract/limits'
import { DAY, parseDuration, SECOND } from '../../../shared/duration'
import { haveChanged } from '../../../shared/evidence'
import { isFields } from '../../../shared/json'
import { refOf, splitRef } from '../../../shared/ref'
import { couldMisleadScript, isReleasable, mayChange } from '../../domain/approvals/checks'
import type { Agent, ApprovalRecord } from '../../domain/approvals/record'
import { agentKey, askedAction, groupOfRecord, isSameAgent, isUpdatable } from '../../domain/approvals/record'
import type { Core } from '../core/core'
import { topic } from '../core/topics'
import type { Transaction } from '../core/transaction'
import { firstAssignment } from '../team/assigning'
import type { Intake } from './intake'

type Uses = Pick<Core, 'store' | 'waiting' | 'isAttended'>

export interface Ask extends Partial<Intake> {
  agent: Agent
  card: Card
  machine?: string
  cwd?: string
  key?: string
  expiresMs?: number
  /** Default: that of `card` and `expiresMs`. */
  fingerprint?: string
  /** Unique to one call of a gated or bridged tool. Two live calls never share a card. */
  call?: string
  /** The caller is about to wait, so the card counts as listened to. Default: true with a `call`. */
  staying?: boolean
  /** The gated call will say when it has the outcome itself. */
  collects?: boolean
  /** The card that this is a second try of. */
  firstTry?: ApprovalRecord
}

// The longest wait that still ends on a date which JSON can hold.
const FARTHEST_EXPIRY_MS = 100 * 365 * DAY

/** The `expires` of a request, in milliseconds. 0 means that it never does. */
export function expiryOf({
  expires,
  expiresMs,
}: Pick<CardFields, 'expires' | 'expiresMs'>): number | undefined {
  const ms = expires === undefined ? expiresMs : parseDuration(expires, 'expires')
  return ms ? Math.min(Math.ceil(ms), FARTHEST_EXPIRY_MS) : undefined
}

/** Made from the public JSON, so that it is the same in every release. A page on disk counts by its path alone, and evidence by its range. */
export function fingerprintOf(card: Card, expiresMs?: number): string {
  const summary = card.summary?.path ?? card.summary?.digest
  const { evidence, gathered, ...wording } = toPublicCard(withoutContext(card))
  const inOrder = (_key: string, value: unknown): unknown =>
    isFields(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value
  return hash(
    'sha256',
    JSON.stringify({ ...wording, summary, expiresMs, diff: gathered?.range }, inOrder),
    'base64url',
  ).slice(0, 24)
}

/** The card that this ask repeats, if there is one: by its key, or by being identical and not yet collected. */
export function askedBefore(
  core: Uses,
  { agent, key, call, card }: Pick<Ask, 'agent' | 'key' | 'call' | 'card'>,
  fingerprint: string,
): ApprovalRecord | undefined {
  const { approvals } = core.store
  // An action's yes is checked as it is spent. Any other answer holds only for the diff that was read.
  const isOutdated = (other: ApprovalRecord): boolean =>
    isUpdatable(card) &&
    other.decision.status !== 'waiting' &&
    haveChanged(other.card.gathered?.seals, card.gathered?.seals)
  if (key === undefined) {
    // Hearing of a decision from the inbox or a wait does not use it up: the call still has to come for it.
    // Where the client has a prompt of its own, the call may have run on that.
    const told =
      card.kind === 'action' && !isReleasable(card)
        ? approvals.toldOf(agent, card.action.tool, fingerprint)
        : []
    const same = [...told, ...approvals.identical(agent, fingerprint)].filter(
      (other) => other.key === undefined && !isOutdated(other),
    )
    if (isUpdatable(card)) return same[0]
    const isFree = ({ id, decision }: ApprovalRecord): boolean => !decision.ending && !core.isAttended(id)
    const free = same.filter(isFree)
    // Calls made side by side leave a card each, and the person may have answered any of them.
    const answered = free.find(({ decision }) => decision.answer)
    return same.find((other) => call !== undefined && other.call === call) ?? answered ?? free[0]
  }
  const keyed = approvals.byKey(agent, key)
  if (keyed && isOutdated(keyed))
    throw badInput(
      `key: "${key}" already stands for ${keyed.ref}, which showed another diff.`,
      'Use a new key.',
    )
  if (!keyed || keyed.askedAs === fingerprint || keyed.fingerprint === fingerprint) return keyed
  if (!isUpdatable(keyed.card)) {
    throw badInput(
      `key: "${key}" already stands for ${keyed.ref}, whose input, wording, folder, files or variables differ.`,
      `Nothing ran. Repeat the call that \`sayso show ${keyed.id}\` has, or use a new key.`,
    )
  }
  throw badInput(
    `key: "${key}" already stands for ${keyed.ref}, which says something else.`,
    `Use a new key, or change that card with \`sayso update ${keyed.id}\`.`,
  )
}

/** Posts an admitted card: joins the one that it repeats, revises the one whose ref it names, or makes a new one. */
export function ask(core: Uses, tx: Transaction, request: Ask): ApprovalRecord {
  const fingerprint = request.fingerprint ?? fingerprintOf(request.card, request.expiresMs)
  const { evidence, gathered } = request.card
  const before = askedBefore(core, request, fingerprint)
  const record = before
    ? tx.apply(before, { type: 'refreshEvidence', evidence, gathered })
    : post(tx, request, fingerprint)
  if (request.staying ?? request.call !== undefined)
    core.waiting.hold(topic.card(record.id), agentKey(request.agent))
  return record
}

function post(tx: Transaction, request: Ask, fingerprint: string): ApprovalRecord {
  const { approvals, pages } = tx.store
  const { agent, card, warnings = [], page, machine, cwd, key, call, expiresMs } = request
  const content = { card, warnings, fingerprint }
  const expiresAt = expiresMs === undefined ? undefined : tx.now + expiresMs
  if (page) pages.set(page.digest, page.html)

  const wanted = splitRef(card.title).number
  const holder = wanted === undefined ? undefined : approvals.byRef(agent.session, wanted)
  if (holder && isReplacedBy(holder, request))
    return tx.apply(holder, { type: 'revise', agent, content, expiresAt })

  const isInfo = card.kind === 'info'
  if (!isInfo) requireRoom(tx, agent)
  // A new card shows that the agent has moved on. A permission prompt does not: it may be researching the reply.
  if (isUpdatable(card)) {
    const unanswered = approvals.beingReadBy(agent).filter(({ delivery }) => !delivery.took)
    for (const reply of unanswered) tx.apply(reply, { type: 'moveOn', agent })
  }
  const record: ApprovalRecord = {
    id: newId(tx.now),
    ref: refOf(wanted !== undefined && !holder ? wanted : approvals.lastNumber(agent.session) + 1),
    version: 1,
    asker: agent,
    machine,
    terminal: tx.store.sessions.agent(agent)?.facts.terminal ?? undefined,
    cwd,
    key,
    call,
    uncollected: request.collects || undefined,
    ...content,
    askedAs: fingerprint,
    foldsAs:
      'origin' in card && card.origin
        ? fingerprintOf({ ...card, origin: { client: card.origin.client } })
        : undefined,
    createdAt: tx.now,
    askedAt: tx.now,
    expiresAt,
    decision: { status: isInfo ? 'posted' : 'waiting' },
    delivery: { state: 'owed', round: 0 },
    approvers: [],
    revises: request.firstTry?.id,
    ...firstAssignment(tx.store, agent),
    earlier: earlierExchange(tx, request),
    doneAt: isInfo ? tx.now : undefined,
  }
  const { tool, digest } = askedAction(card) ?? {}
  const facts = { ui: traitsOf(card).ui, title: card.title, tool, digest, machine, revises: record.revises }
  return tx.save({ record, event: 'approval.asked', facts })
}

function isReplacedBy(holder: ApprovalRecord, { agent, card, key }: Ask): boolean {
  const isOwnAndLive =
    isSameAgent(holder.asker, agent) && groupOfRecord(holder) !== 'done' && mayChange(holder, agent)
  // A card's key never changes, so a new key needs a new card.
  const keepsKey = key === undefined || key === holder.key
  return (
    isOwnAndLive &&
    keepsKey &&
    isUpdatable(holder.card) &&
    isUpdatable(card) &&
    !couldMisleadScript(holder, card)
  )
}

/** What the person wrote on the first try, or else the reply that stopped the last call of this tool. */
function earlierExchange({ store }: Transaction, { agent, card, firstTry }: Ask): EarlierReply[] {
  const lastCall = card.kind === 'action' ? store.approvals.lastUseOfTool(agent, card.action.tool) : undefined
  const last = firstTry ?? (lastCall?.decision.status === 'replied' ? lastCall : undefined)
  const answer = last?.decision.answer
  if (!last || !answer) return []
  const { ref, version, earlier } = last
  const said = answer.text ? [{ ref, version, ...writtenOf(answer), by: answer.by }] : []
  return [...earlier, ...said].slice(-10)
}

export function hasRoom({ store }: Transaction, agent: Agent): boolean {
  const open = store.approvals.openCount(agent)
  return open.agent < LIMITS.openCardsPerAgent && open.host < LIMITS.openCardsPerHost
}

function requireRoom({ store }: Transaction, agent: Agent): void {
  const open = store.approvals.openCount(agent)
  const next = 'Wait for answers, or withdraw the cards that no longer matter.'
  if (open.agent >= LIMITS.openCardsPerAgent) {
    throw new SaysoError(
      'ERR_RATE',
      `${agent.name} is at the limit of ${LIMITS.openCardsPerAgent} open cards.`,
      next,
    )
  }
  if (open.host >= LIMITS.openCardsPerHost) {
    const limit = LIMITS.openCardsPerHost.toLocaleString('en-US')
    throw new SaysoError('ERR_RATE', `This host is at the limit of ${limit} open cards.`, next)
  }
}

// Leaves out look-alike letters and digits. Twelve characters keep ids unique across hosts too.
const ID_CHARACTERS = 'abcdefghjkmnpqrstuvwxyz23456789'

/** Those of one second start alike, so that a burst of asks writes to one page of their index, not to many. */
function newId(now: number): string {
  const base = ID_CHARACTERS.length
  const second = Math.floor(now / SECOND)
  const digits = [second % base, Math.floor(second / base) % base]
  while (digits.length < 12) digits.push(randomInt(base))
  return digits.map((digit) => ID_CHARACTERS[digit]).join('')
}
