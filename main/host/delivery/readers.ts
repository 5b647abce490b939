import type { Outcome } from '../../../shared/contract/approval'
import { stillWaiting, toOutcome } from '../../domain/approvals/outcome'
import type { Agent, ApprovalRecord } from '../../domain/approvals/record'
import { agentKey, groupOfRecord, isSameAgent, isUpdatable } from '../../domain/approvals/record'
import { cardById } from '../agents/findCard'
import type { Core } from '../core/core'
import { topic } from '../core/topics'
import type { Look } from '../core/waitingRoom'

type Uses = Pick<Core, 'store' | 'waiting'>

export interface CardWait {
  waitMs: number
  signal?: AbortSignal
  /** The agent named this card, so it may have a reply that someone else is already reading. */
  byName?: boolean
}

export function isWaitingFor({ waiting }: Uses, record: ApprovalRecord, agent: Agent | undefined): boolean {
  if (!agent) return false
  return waiting.isWaiting(topic.card(record.id), agentKey(agent)) || waiting.isWaiting(topic.inbox(agent))
}

/** Whether an unread reply may go to this agent: its asker is not waiting, and no other agent was just given it. */
export function isFreeFor(core: Uses, record: ApprovalRecord, agent: Agent): boolean {
  const holder = core.waiting.holder(topic.card(record.id))
  return (holder === undefined || holder === agentKey(agent)) && !isWaitingFor(core, record, record.asker)
}

/** The outcome for this agent. The card is held briefly, so that no other reader gets it before the receipt. */
export function handOver(core: Uses, record: ApprovalRecord, agent: Agent): Outcome {
  const isContested = record.decision.status === 'replied' || !isUpdatable(record.card)
  if (isContested && !record.delivery.reader) core.waiting.hold(topic.card(record.id), agentKey(agent))
  return toOutcome(record, agent)
}

function hasOutcomeFor(core: Uses, record: ApprovalRecord, agent: Agent, byName: boolean): boolean {
  if (record.decision.status === 'waiting') return false
  if (record.decision.status !== 'replied' || isSameAgent(record.asker, agent)) return true
  if (!record.delivery.reader) return isFreeFor(core, record, agent)
  return byName || isSameAgent(record.delivery.reader, agent) || groupOfRecord(record) === 'done'
}

/** Waits until the card has an outcome for this agent, or the time is up. */
export async function waitForOutcome(
  core: Uses & Pick<Core, 'justSaved'>,
  id: string,
  agent: Agent,
  wait: CardWait,
): Promise<Outcome> {
  const { waitMs, signal } = wait
  const who = agentKey(agent)
  // The wait replaces the hold, so that the card is free at once if this call dies.
  if (waitMs > 0 && core.waiting.holder(topic.card(id)) === who) core.waiting.release(topic.card(id))

  const read = (): ApprovalRecord => core.justSaved(id) ?? cardById(core.store, id)
  let record = read()
  let isFirstLook = true
  const outcome = await core.waiting.until(
    { topics: [topic.card(id)], who, waitMs, signal },
    (): Look<Outcome> => {
      if (!isFirstLook) record = read()
      // A call that was already waiting when another reader got the reply does not take it over.
      const isTheirs = hasOutcomeFor(core, record, agent, isFirstLook && wait.byName === true)
      isFirstLook = false
      return isTheirs ? { found: handOver(core, record, agent) } : {}
    },
  )
  return outcome ?? stillWaiting(record)
}
