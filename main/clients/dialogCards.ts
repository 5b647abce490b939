// Cards for the questions and plans that clients show in dialogs of their own.
import { readFileSync, statSync } from 'node:fs'
import { whereTheRestIs } from '../../shared/comments'
import type { Outcome } from '../../shared/contract/approval'
import type { Question } from '../../shared/contract/card'
import { LIMITS, sizeInWords } from '../../shared/contract/limits'
import { type Fields, listOf, textOf } from '../../shared/json'
import { shorten } from '../../shared/text'
import { attempt } from '../platform/attempt'
import type { DialogCard } from './adapter'

const RECOMMENDED = /\s*\(recommended\)\s*$/i
/** Leaves room in a card's detail for what a client puts above the plan. */
const LONGEST_PLAN = LIMITS.detailBytes / 2

const titleFrom = (text: string): string =>
  shorten(text.trim().replace(/\s+/g, ' '), LIMITS.titleCharacters - 1)

const shownLabel = (label: unknown): string => String(label).replace(RECOMMENDED, '').trim()

function questionOf({ question, options, multiSelect }: Fields): Question {
  const title = textOf(question)
  if (!title) throw new Error('a question has no text')
  const choices = listOf(options).map(({ label, description, preview }) => ({
    label: shownLabel(label),
    detail: [description, preview].filter(textOf).join('\n\n') || undefined,
    recommended: RECOMMENDED.test(String(label)) || undefined,
  }))
  return { title, choices, multi: multiSelect === true || undefined }
}

export function questionCard(asked: Fields[]): DialogCard {
  const questions = asked.map(questionOf)
  if (!questions[0]) throw new Error('there is no question')
  return { bridge: 'question', title: titleFrom(questions[0].title), questions }
}

/** What the person picked for one question, spelled as the client offered it. */
export function labelsPicked({ question, options }: Fields, { picks }: Outcome): unknown[] {
  const asOffered = (picked: string): unknown =>
    listOf(options).find(({ label }) => shownLabel(label) === picked)?.label ?? picked
  return picks.filter((pick) => pick.question === question).map(({ label }) => asOffered(label))
}

/** As a code span on one line, so that no word of it is taken for Markdown. */
export const literally = (text: string): string => `\`${text.replace(/\s+/g, ' ').replaceAll('`', "'")}\``

export function planIn(path: string): string | undefined {
  const stats = attempt(() => statSync(path))
  const isPlan = /\.md$/i.test(path) && stats?.isFile() && stats.size <= LONGEST_PLAN
  const text = isPlan ? attempt(() => new TextDecoder().decode(readFileSync(path))) : undefined
  if (text !== undefined) return textOf(text.trim())
  return `The plan is in ${literally(path)}, which Sayso could not read as Markdown of up to ${sizeInWords(LONGEST_PLAN)}. Read it in the terminal.`
}

export function planTitle(plan: string): string {
  const heading = /^#+ +(?:plan *(?::|$))? *(.*)/im.exec(plan)?.[1]
  return heading ? titleFrom(`Approve the plan: ${heading}`) : 'Approve this plan?'
}

/** For the model, when the person gave no answer or no yes. */
export function refusalOf(bridge: DialogCard['bridge'], { id, text }: Outcome): string {
  const refusal =
    bridge === 'question'
      ? 'The person declined to answer.'
      : 'The person did not approve the plan. Keep planning.'
  return [text ? `${refusal} They wrote: ${text}` : refusal, whereTheRestIs(id, text)]
    .filter(Boolean)
    .join('\n')
}
