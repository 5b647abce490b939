import { resolve } from 'node:path'
import type { Outcome } from '../../../shared/contract/approval'
import { LIMITS } from '../../../shared/contract/limits'
import { type Fields, listOf } from '../../../shared/json'
import type { DialogCard } from '../adapter'
import { labelsPicked, planIn, planTitle, questionCard, refusalOf } from '../dialogCards'
import type { Call, Place, Request, Said } from './messages'

type Asked = { request: Request; call?: Call }

/** It puts the end of plan mode as a question, and takes any answer but "No" for a yes. */
const isPlan = ({ call }: Asked): boolean => call?.tool === 'plan_exit'

/** The words of a dialog that is too large for a card, and so is left to the terminal. */
export function tooLarge({ questions = [] }: Request): string | undefined {
  const fits =
    questions.length <= LIMITS.questions &&
    questions.every(({ options }) => listOf(options).length <= LIMITS.choices)
  return fits ? undefined : questions.map(({ question }) => question).join('\n\n')
}

export function dialogCard(asked: Asked & Place): DialogCard {
  const questions = listOf(asked.request.questions)
  if (!isPlan(asked)) return questionCard(questions.map((one) => ({ ...one, multiSelect: one.multiple })))
  const question = String(questions[0]?.question)
  const file = /^Plan at (.+) is complete\./.exec(question)?.[1]
  const plan = (file && planIn(resolve(asked.worktree, file))) || question
  return { bridge: 'plan', title: planTitle(plan), detail: plan }
}

/** Words alone count as the person's own answer, where the question takes one. */
function answerTo(question: Fields, outcome: Outcome): unknown[] | undefined {
  const labels = labelsPicked(question, outcome)
  if (labels.length > 0) return labels
  return question.custom === false ? undefined : [outcome.text].filter(Boolean)
}

export function dialogReply(asked: Asked, outcome: Outcome): Said | undefined {
  const { status, text, picks } = outcome
  const tell = text ? `The person added in Sayso: ${text}` : undefined
  if (isPlan(asked) && status === 'approved') return { answers: [['Yes']], tell }
  if (!['answered', 'replied', 'denied'].includes(status)) return undefined
  const answers = listOf(asked.request.questions).map((question) => answerTo(question, outcome))
  if (!isPlan(asked) && status !== 'denied' && answers.every((answer) => answer !== undefined))
    return { answers, tell: picks.length > 0 ? tell : undefined }
  return { refuse: refusalOf(isPlan(asked) ? 'plan' : 'question', outcome) }
}
