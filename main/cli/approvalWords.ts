import { recentCallInWords, saidHeading } from '../../shared/agentContext'
import { askerName } from '../../shared/agents'
import { NOT_RUN, notListening } from '../../shared/approvalStatus'
import { withKind } from '../../shared/cardKinds'
import type { Approval } from '../../shared/contract/approval'
import type { Origin, Question } from '../../shared/contract/card'
import type { Evidence } from '../../shared/contract/evidence'
import { titlesOf } from '../../shared/editedInput'
import { evidenceSource } from '../../shared/evidence'
import { deciderNames, OWNER } from '../../shared/people'
import { referenceTarget } from '../../shared/reference'
import { stopTag, stopWarning } from '../../shared/stops'
import { shorten } from '../../shared/text'
import { plainText } from '../../shared/views/plainText'
import { actionViews } from '../../shared/views/registry'
import { readToolCall } from '../clients/readToolCall'
import { answerLines, quoted } from './outcomeWords'

const brief = (title: string): string => shorten(title.replace(/\s+/g, ' '), 100)

const statusWords = ({ status, ran, stop, origin }: Approval): string => {
  if (stop && status === 'waiting') return `${status} (${stopTag(stop, origin).toLowerCase()})`
  return ran === false ? NOT_RUN.toLowerCase() : status
}

/** The owner's cards go unmarked, so that one person alone reads nothing of a team. */
const assigneeWords = ({ status, assignee = OWNER }: Approval): string | false =>
  status === 'waiting' && assignee !== OWNER && `for ${assignee ?? 'anyone'}`

export async function listWords(approvals: AsyncIterable<Approval> | Approval[]): Promise<string> {
  const rows: string[][] = []
  for await (const approval of approvals) {
    const { id, ref, session } = approval
    const { title, asked } = titlesOf(approval)
    const words = asked ? `${brief(title)} (edited; asked as: ${brief(asked)})` : brief(title)
    rows.push([
      ref,
      id,
      session,
      askerName(approval),
      [statusWords(approval), assigneeWords(approval)].filter(Boolean).join(' '),
      words,
    ])
  }
  if (rows.length === 0) return 'No cards.'
  const widthOf = (column: number): number =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)
  const widths = [0, 1, 2, 3, 4].map(widthOf)
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')).join('\n')
}

function questionWords({ title, why, choices, multi }: Question, cardTitle: string): string {
  const options = choices.map(
    ({ label, detail, recommended }) =>
      `  - ${quoted(label)}${recommended ? ' (recommended)' : ''}${detail ? `: ${quoted(detail)}` : ''}`,
  )
  return [title !== cardTitle && title, why, multi && 'Pick any:', ...options].filter(Boolean).join('\n')
}

function saidLines(origin: Origin): (string | undefined)[] {
  // Each line is marked, so that none can pass for a part of the action below.
  return [saidHeading(origin), origin.said?.replace(/^/gm, '> ')]
}

function backgroundLines({ task, recent = [] }: Origin): (string | false | undefined)[] {
  const calls = recent.map((call) => `  - ${recentCallInWords(call)}`)
  return [task && `Its task: ${quoted(task)}`, calls.length > 0 && 'Before this:', ...calls]
}

function evidenceLines({ title, note, text }: Evidence): (string | undefined)[] {
  // Indented, a file's line cannot pass for a part of the card.
  return [
    `${title}:`,
    ...[note, text.trimEnd()].map((lines) => lines && `  ${lines.replaceAll('\n', '\n  ')}`),
  ]
}

/** The whole card: a person may decide from this alone. */
export function approvalWords(approval: Approval): string {
  const { id, ref, version, session, machine, ui, stop, title, context, whatChanged } = approval
  const card = withKind(approval)
  const titles = titlesOf(approval)
  const { view, asked } = card.kind === 'action' ? actionViews(card, readToolCall) : {}
  const asker = machine ? `${askerName(approval)} on ${machine}` : askerName(approval)
  const links = approval.links.map((link) => `Reference: ${referenceTarget(link)}`)
  const by = deciderNames({ by: approval.answer?.by, approvers: approval.approvers })
  const isOpen = approval.status === 'waiting'
  const statusLines = [
    ...answerLines({ ...approval.answer, status: approval.status, earlier: approval.earlier }),
    [`Status: ${approval.status}`, by && `by ${by}`, assigneeWords(approval)].filter(Boolean).join(' '),
    approval.statusLine,
    approval.ran && 'It ran.',
    isOpen && approval.expiresAt && `Expires at ${approval.expiresAt}`,
    isOpen && !approval.listening && (stopWarning(card) ?? notListening(approval)),
  ]
  return [
    [
      `${ref} · ${session} · ${asker} · ${stop ? `${stop} stop` : ui} · version ${version} · id ${id}`,
      titles.title,
      titles.asked && `Asked as: ${titles.asked}`,
      context,
    ],
    [whatChanged && `What changed: ${whatChanged}`],
    approval.origin ? saidLines(approval.origin) : [],
    [asked && 'As edited and approved:', view && plainText(view)],
    asked ? ['As it was asked:', plainText(asked)] : [],
    [card.kind === 'secret' && `The value goes to ${card.toFile}`],
    [approval.detail !== title && approval.detail],
    ...approval.questions.map((question) => [questionWords(question, title)]),
    [evidenceSource(approval, (iso) => iso)],
    ...(approval.evidence ?? []).map(evidenceLines),
    approval.origin ? backgroundLines(approval.origin) : [],
    [approval.summary?.path && `Summary page: ${approval.summary.path}`, ...links],
    statusLines,
  ]
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n')
}
