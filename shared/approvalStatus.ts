import { askerName } from './agents'
import type { Group, Pick, Reading, Status } from './contract/approval'

/** The wording of the status line, shared by the screens, the CLI and chat. */

interface Names {
  ref: string
  /** The asker. */
  agent: string
  reader: string
  /** Of the answer: "your", or such as "alice's". */
  whose: string
  /** The first of two people to approve. */
  approver: string
  dropped?: { name: string; because: string }
  notRunBecause?: string
  /** The asker stands still, and cannot be woken. */
  replyWaits?: boolean
  /** Where the client shows its own prompt. */
  place: string
  failedReading?: { reader: string; why: string }
}

interface Wording {
  group: Group
  line: (names: Names) => string | null
  /** The correction to offer, in case the agent took the reply the wrong way. */
  fix?: Reading
}

export const NOT_RUN: string = 'Approved, did not run'

const STAGES = {
  open: { group: 'waiting_on_you', line: () => null },
  updated: { group: 'waiting_on_you', line: ({ ref }) => `${ref} · Updated · ready again` },
  halfApproved: {
    group: 'waiting_on_you',
    line: ({ ref, approver }) => `${ref} · Approved by ${approver} · needs a second person`,
  },
  approvalDropped: {
    group: 'waiting_on_you',
    line: ({ ref, dropped }) =>
      `${ref} · ${dropped?.name}'s approval was dropped: ${dropped?.because} · needs two people`,
  },
  uncollected: {
    group: 'done',
    line: ({ ref, agent }) => `${ref} · Nobody will collect this answer: ${agent}'s token was revoked`,
  },
  sent: {
    group: 'with_agent',
    line: ({ ref, agent, whose, replyWaits, failedReading: failed }) =>
      `Sent · waiting for ${agent} to pick up ${whose} reply to ${ref}` +
      (replyWaits ? ' · prompt it in its terminal' : '') +
      (failed ? ` · ${failed.reader} could not read it: ${failed.why}` : ''),
  },
  reading: {
    group: 'with_agent',
    line: ({ ref, reader, whose }) => `${reader} is reading ${whose} reply to ${ref}…`,
  },
  gathering: {
    group: 'with_agent',
    line: ({ reader }) => `${reader} is getting more context`,
    fix: 'answer',
  },
  silent: {
    group: 'with_agent',
    line: ({ ref, reader, whose }) => `${reader} has ${whose} reply to ${ref}, and has said nothing since`,
  },
  taken: { group: 'done', line: ({ whose }) => `Taken as ${whose} answer`, fix: 'question' },
  hasReply: { group: 'done', line: ({ ref, reader, whose }) => `${ref} · ${reader} has ${whose} reply` },
  hasAnswer: { group: 'done', line: ({ ref, reader, whose }) => `${ref} · ${reader} has ${whose} answer` },
  kept: { group: 'done', line: ({ ref, agent }) => `${ref} · Kept until ${agent} picks it up` },
  posted: { group: 'done', line: ({ ref }) => `${ref} · For your information` },
  expired: { group: 'done', line: ({ ref }) => `${ref} · Expired with no answer` },
  notRun: { group: 'done', line: ({ ref, notRunBecause }) => `${ref} · ${NOT_RUN} · ${notRunBecause}` },
  withdrawn: { group: 'done', line: ({ ref }) => `${ref} · Withdrawn` },
  released: { group: 'done', line: ({ ref, place }) => `${ref} · Withdrawn · handed back to ${place}` },
  elsewhere: { group: 'done', line: ({ ref, place }) => `${ref} · Withdrawn · answered in ${place}` },
  agentEnded: { group: 'done', line: ({ ref }) => `${ref} · Withdrawn · The agent ended` },
  movedOn: { group: 'done', line: ({ ref }) => `${ref} · Withdrawn · The agent moved on` },
  stoppedWaiting: { group: 'done', line: ({ ref }) => `${ref} · Withdrawn · The agent stopped waiting` },
  ranAnyway: { group: 'done', line: ({ ref, place }) => `${ref} · The tool ran: ${place} said yes first` },
} satisfies Record<string, Wording>

export type Stage = keyof typeof STAGES

export type StageInWords = Omit<Wording, 'line'> & { statusLine: string | null }

export const promptPlace = (origin?: { inEditor?: boolean }): string =>
  origin?.inEditor ? 'the editor' : 'the terminal'

export function groupOf(stage: Stage): Group {
  return STAGES[stage].group
}

export function describeStage(stage: Stage, names: Names): StageInWords {
  const { group, line, fix }: Wording = STAGES[stage]
  return { group, statusLine: line(names), fix }
}

export const FIX_LABELS: Record<Reading, string> = {
  question: 'It was a question',
  answer: 'It was my answer',
}

/** The first group is called just "Waiting" when no card is with an agent. */
export function groupLabel(group: Group, anyWithAgent: boolean): string {
  if (group === 'waiting_on_you') return anyWithAgent ? 'Waiting on you' : 'Waiting'
  return group === 'with_agent' ? 'With the agent' : 'Done today'
}

export function notListening(card: { agent: string; agentLabel?: string; askerRevoked?: boolean }): string {
  const agent = askerName(card)
  if (card.askerRevoked) return `${agent}'s token was revoked. Nobody will collect your answer.`
  // A label is mostly a task, such as "Fix the links", which makes a poor subject.
  return `${card.agentLabel ? 'This agent' : agent} is not listening now. Your answer will be kept for it.`
}

const VERDICTS: Partial<Record<Status, string>> = {
  approved: 'Approved',
  denied: 'Denied',
  answered: 'Answered',
  replied: 'Replied',
}

/** An answer in a few words: the picks, or else what kind of answer it was. */
export function verdictOf(status: Status, picks: Pick[]): string | undefined {
  return picks.length > 0 ? picks.map(({ label }) => label).join(' · ') : VERDICTS[status]
}

type Decided = { status: Status; ran?: boolean; answer?: { picks: Pick[]; input?: unknown } }

/** As `verdictOf`, and it also says when a yes was to an edit, or led to no run. */
export function verdictInWords({ status, answer, ran }: Decided): string | undefined {
  if (!answer) return undefined
  if (ran === false) return NOT_RUN
  return answer.input === undefined ? verdictOf(status, answer.picks) : 'Approved as edited'
}
