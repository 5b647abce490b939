import { askerName } from '../../../shared/agents'
import { describeStage, promptPlace, type StageInWords, verdictInWords } from '../../../shared/approvalStatus'
import { originOf, replyWaits, toPublicCard } from '../../../shared/cardKinds'
import { writtenOf } from '../../../shared/comments'
import type { Approval, CardIdentity } from '../../../shared/contract/approval'
import type { CardRow } from '../../../shared/contract/screen'
import { deciderNames, inSentence, OWNER } from '../../../shared/people'
import { splitRef } from '../../../shared/ref'
import { counted } from '../../../shared/text'
import { labelOf, type NamingOf } from './agentLabel'
import { commentCountOf, editedTitleOf, startOf } from './brief'
import {
  type ApprovalRecord,
  approversOf,
  assigneeOf,
  type Brief,
  bothApprovers,
  firstApproverOf,
  hasRun,
  stageOf,
  whyNotRun,
} from './record'

const iso = (time: number): string => new Date(time).toISOString()

/** What the host knows that a record does not. */
export interface Surroundings {
  namingOf: NamingOf
  hasTeammates(): boolean
}

/** Everyone reads the same status line, so it says "your" only where there is nobody else. */
function whoseAnswer(record: Brief, { hasTeammates }: Surroundings): string {
  const decided = { by: record.decision.answer?.by, approvers: bothApprovers(record) }
  if (!decided.by || (deciderNames(decided) === OWNER && !hasTeammates())) return 'your'
  return `${deciderNames(decided, ({ name }) => inSentence(name))}'s`
}

function stageInWords(record: Brief, asker: string, around: Surroundings): StageInWords {
  const { reader } = record.delivery
  return describeStage(stageOf(record), {
    ref: record.ref,
    agent: asker,
    reader: reader ? (labelOf(around.namingOf(reader)) ?? reader.name) : asker,
    whose: whoseAnswer(record, around),
    approver: record.approvers[0]?.name ?? '',
    dropped: record.dropped,
    notRunBecause: whyNotRun(record.decision),
    replyWaits: replyWaits(record.card),
    place: promptPlace(originOf(record.card)),
    failedReading: record.delivery.failedReading,
  })
}

function identityOf({ id, ref, version, asker, machine }: Brief, namingOf: NamingOf): CardIdentity {
  const naming = namingOf(asker)
  const agent = { agent: asker.name, agentLabel: labelOf(naming), client: naming?.client }
  return { id, ref, version, session: asker.session, ...agent, machine }
}

/** Only its asker can spend a yes, so a revoked agent's action never runs. */
function runOf({ card, decision, askerRevoked }: ApprovalRecord): Pick<Approval, 'ran' | 'notRunBecause'> {
  const isStranded = askerRevoked && card.kind === 'action' && !decision.spent
  if (isStranded && decision.status === 'approved' && decision.ran === undefined) {
    return { ran: false, notRunBecause: "The agent's token was revoked." }
  }
  return { ran: hasRun(decision), notRunBecause: whyNotRun(decision) }
}

export function toApproval(record: ApprovalRecord, listening: boolean, around: Surroundings): Approval {
  const { whatChanged, earlier, expiresAt } = record
  const { status, answer, edited } = record.decision
  const identity = identityOf(record, around.namingOf)
  const { group, statusLine } = stageInWords(record, askerName(identity), around)
  return {
    ...identity,
    ...toPublicCard(record.card),
    group,
    status,
    statusLine,
    listening,
    assignee: assigneeOf(record),
    whatChanged,
    revises: record.revises,
    approvers: record.approvers.length > 0 ? approversOf(record) : undefined,
    askerRevoked: record.askerRevoked,
    earlier: earlier.length > 0 ? earlier : undefined,
    answer: answer && {
      picks: answer.picks,
      ...writtenOf(answer),
      by: answer.by,
      at: iso(answer.at),
      input: edited?.input,
    },
    ...runOf(record),
    createdAt: iso(record.createdAt),
    expiresAt: expiresAt === undefined ? undefined : iso(expiresAt),
  }
}

export function toRow(record: Brief, listening: boolean, around: Surroundings): CardRow {
  const identity = identityOf(record, around.namingOf)
  const { id, asker, machine, card } = record
  const { status, answer, edited, snoozes = [] } = record.decision
  const { dismissedBy = [], mentions = [] } = record
  const assignee = assigneeOf(record)
  const { ui, action, bridge, stop } = toPublicCard(card)
  const ran = hasRun(record.decision)
  const given = answer && { picks: answer.picks, input: edited?.input }
  const verdict = verdictInWords({ status, answer: given, ran })
  const comments = commentCountOf(record)
  const askedTitle = splitRef(startOf(card.title)).rest
  return {
    ...identity,
    ui,
    title: editedTitleOf(record) ?? askedTitle,
    askedTitle: edited && askedTitle,
    context: startOf(card.context),
    questionCount: card.questions.length,
    linkCount: card.links.length,
    tool: action?.tool,
    bridge,
    stop,
    inEditor: originOf(card)?.inEditor,
    // Identical cards fold into one row, but never secrets or stops, nor cards of different Sessions, machines or people.
    foldKey:
      card.kind === 'secret' || stop
        ? id
        : JSON.stringify([record.foldsAs ?? record.fingerprint, asker.session, machine, assignee]),
    ...stageInWords(record, askerName(identity), around),
    status,
    verdict: verdict && `${startOf(verdict)}${comments ? `, with ${counted(comments, 'comment')}` : ''}`,
    ran,
    by: answer?.by,
    approvers: bothApprovers(record),
    askerRevoked: record.askerRevoked,
    listening,
    assignee,
    handedOver: record.handedOver,
    firstApprover: firstApproverOf(record),
    remarks: record.remarks,
    dismissed: false,
    aside:
      snoozes.length + dismissedBy.length + mentions.length > 0
        ? { snoozes, dismissedBy, mentions }
        : undefined,
    createdAt: record.createdAt,
    askedAt: record.askedAt,
    expiresAt: record.expiresAt,
    answeredAt: answer?.at,
    deliveredAt: record.delivery.since,
    doneAt: record.doneAt,
  }
}
