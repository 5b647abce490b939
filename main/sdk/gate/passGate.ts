import { earlierInWords } from '../../../shared/comments'
import type { AgentInput, AgentResult } from '../../../shared/contract'
import type { Outcome } from '../../../shared/contract/approval'
import { SaysoError } from '../../../shared/contract/errors'
import type { Findings } from '../../../shared/contract/evidence'
import { deciderNames } from '../../../shared/people'
import { shorten } from '../../../shared/text'
import { findRepository } from '../../platform/repository'
import { userHome } from '../../platform/userFolders'
import type { AgentClient } from '../connection/agentClient'
import { FOREVER_MS, waitOn } from '../connection/outcomes'

export type GateRequest = Omit<
  AgentInput<'gate'>,
  'call' | 'waitMs' | 'staying' | 'collects' | 'home' | 'checkout' | 'findings' | 'findingsFollow'
> & {
  call?: string
}

export interface WaitOptions {
  /** An abort rejects with the signal's reason. */
  signal?: AbortSignal
  /** Default: without limit. When it runs out, the status is `waiting`. */
  waitMs?: number
  /** Told once the card is in front of the person. */
  onCard?(waiting: Outcome): void
}

export interface GateOptions extends WaitOptions {
  /** Of the program that makes the call. Default: this one's. */
  env?: NodeJS.ProcessEnv
  /** Holds a yes back, unspent, until it resolves. */
  beforeSpend?(): Promise<void>
  /** Sends the request some other way than by the `gate` operation, with `findings` once a person is needed. */
  ask?(sent: AgentInput<'gate'>, findings: () => Promise<Findings | undefined>): Promise<AgentResult<'gate'>>
}

export interface Passage {
  /**
   * Only `allow` is permission, and by then it is spent. `deny` is a rule's no or any outcome but a yes.
   * `pass`: under `enforce`, nothing covers the call. `release`: the client's own prompt should ask.
   */
  verdict: 'allow' | 'deny' | 'pass' | 'release'
  rule: string | null
  /** Words for the agent: the rule, or what the person said and what to do next. */
  reason: string
  /** What to run: the input as it was sent, or as the person edited it. */
  input: unknown
  /** Present when there was a card. */
  outcome?: Outcome
  /** Call it once the agent has been told; until then its inbox repeats the outcome. */
  acknowledge(): Promise<void>
}

/** What the rules need to know of the caller. `requireTools` adds to its SAYSO_REQUIRE_TOOLS. */
export function callerSettings(
  client: AgentClient,
  { cwd = client.identity.cwd, requireTools = '' }: { cwd?: string; requireTools?: string } = {},
  env: NodeJS.ProcessEnv = process.env,
): Pick<AgentInput<'check'>, 'requireTools' | 'home' | 'checkout'> {
  return {
    requireTools: `${env.SAYSO_REQUIRE_TOOLS ?? ''},${requireTools}`,
    home: userHome(env),
    // A host on this machine finds it by itself.
    checkout: client.remote ? findRepository(cwd)?.worktree : undefined,
  }
}

/** Asks, waits and spends: the one way from a tool call to a permission. */
export async function passGate(
  client: AgentClient,
  request: GateRequest,
  { signal, waitMs = FOREVER_MS, onCard, beforeSpend, ask, env }: GateOptions = {},
): Promise<Passage> {
  // Not from node:crypto, which a hook that a rule answers would pay to load.
  const nonce = `${process.pid}-${Date.now()}-${Math.random().toString(36).slice(2)}`
  const sent = {
    ...request,
    ...callerSettings(client, request, env),
    call: request.call ?? nonce,
    staying: waitMs > 0,
    collects: true,
  }
  let hasReported = false
  const findings = async (): Promise<Findings | undefined> => {
    if (!client.remote) return undefined
    hasReported = true
    return (await import('./reportEvidence')).findingsOf(request)
  }
  const askGate = async (): Promise<AgentResult<'gate'>> => {
    const first = await client.call(
      'gate',
      { ...sent, findingsFollow: client.remote || undefined },
      { signal },
    )
    if (first.verdict !== 'ask' || first.outcome) return first
    return client.call('gate', { ...sent, findings: await findings() }, { signal })
  }
  const ruling = await (ask?.(sent, findings) ?? askGate())
  const { verdict, rule, reason, outcome: asked } = ruling
  if (!asked) {
    const acknowledge = async (): Promise<void> => {}
    return { verdict: verdict === 'ask' ? 'deny' : verdict, rule, reason, input: request.input, acknowledge }
  }

  if (asked.status === 'waiting') onCard?.(asked)
  const answered = await waitOn(client, asked, { waitMs, signal })
  let outcome = answered
  if (answered.status === 'approved') {
    await beforeSpend?.()
    const seals = hasReported ? await (await import('./reportEvidence')).sealsNow(request) : undefined
    outcome = await spend(client, answered, { nonce, seals }, signal)
  }
  return {
    verdict: outcome.status === 'approved' ? 'allow' : outcome.released ? 'release' : 'deny',
    rule,
    reason: inWords(outcome),
    input: outcome.input ?? request.input,
    outcome,
    acknowledge: () => collect(client, outcome),
  }
}

/** Tells the host that the call itself has the outcome. If that is lost, the same call gets it once more. */
export async function collect(
  client: AgentClient,
  { receipt, partly }: { receipt?: string; partly?: boolean },
): Promise<void> {
  if (receipt) await client.call('ack', { receipts: [receipt], collected: true, partly }).catch(() => {})
}

/** Resolves to the yes once it is spent, or to what has overtaken it. One that was spent before rejects. */
async function spend(
  client: AgentClient,
  yes: Outcome,
  more: Pick<AgentInput<'spend'>, 'nonce' | 'seals'>,
  signal?: AbortSignal,
): Promise<Outcome> {
  const { id, version, digest = '' } = yes
  try {
    await client.call('spend', { id, version, digest, ...more }, { signal })
    return yes
  } catch (cause) {
    if (!(cause instanceof SaysoError)) throw cause
    if (cause.outcome?.status === 'expired') return cause.outcome
    if (cause.code === 'ERR_FORBIDDEN') return overtaken(yes, 'denied', `${cause.message} ${cause.next}`)
    throw cause
  }
}

/**
 * Records that an approved action has started or, given a reason, that it never will.
 * It never rejects or waits long: without it the record only says that this is unknown.
 */
export async function reportRun(
  client: Pick<AgentClient, 'call'>,
  yes: Pick<Outcome, 'id'> | undefined,
  notRunBecause?: string,
): Promise<void> {
  if (!yes) return
  const report = { id: yes.id, notRunBecause: notRunBecause && shorten(notRunBecause, 1000) }
  await client.call('ran', report, { patienceMs: 0, signal: AbortSignal.timeout(3000) }).catch(() => {})
}

/** The outcome for a yes that can no longer be acted on. */
export function overtaken(yes: Outcome, status: 'denied' | 'expired', next: string): Outcome {
  return { ...yes, status, next, by: undefined, digest: undefined }
}

function inWords(outcome: Outcome): string {
  const { ref, status, by, approvers, text, input, next } = outcome
  const words = text && (status === 'replied' ? `They wrote: ${text}` : `Their note: ${text}`)
  const edit =
    input !== undefined &&
    status === 'approved' &&
    `They edited it, and what runs is: ${JSON.stringify(input)}`
  const heading =
    status === 'waiting'
      ? `${ref} is still open.`
      : `${ref} ${status}${by ? ` by ${deciderNames({ by, approvers })}` : ''}.`
  return [heading, ...earlierInWords(outcome), words, edit, next].filter(Boolean).join('\n')
}
