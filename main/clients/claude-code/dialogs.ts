import type { Outcome } from '../../../shared/contract/approval'
import type { Offer } from '../../../shared/contract/card'
import { type Fields, listOf } from '../../../shared/json'
import type { DialogCard, Reply, ToolUse } from '../adapter'
import { decide } from '../commonHooks'
import { labelsPicked, planTitle, questionCard, refusalOf } from '../dialogCards'
import { permissionsOf, planOf } from './plan'

/** Each id is the mode that follows. A plain approval takes the first, which grants nothing more. */
const PLAN_OFFERS = [
  { id: 'default', label: 'Ask before each edit' },
  { id: 'acceptEdits', label: 'Accept edits without asking' },
  {
    id: 'auto',
    label: 'Use auto mode',
    detail: "Claude Code's own reviewer answers most prompts.",
  },
] as const satisfies Offer[]

function planCard(input: Fields): DialogCard {
  const plan = planOf(input)
  return { bridge: 'plan', title: planTitle(plan), detail: permissionsOf(input) + plan, offers: PLAN_OFFERS }
}

/** The copy of Claude Code's own question or plan, if the call is one. */
export function dialogCard({ tool, input }: ToolUse): DialogCard | undefined {
  if (tool === 'AskUserQuestion') return questionCard(listOf(input.questions))
  return tool === 'ExitPlanMode' ? planCard(input) : undefined
}

/** Words alone count as the person's own answer to each question, as if typed under "Other". */
function withAnswers(input: Fields, outcome: Outcome): Fields {
  const { picks, text } = outcome
  const asked = listOf(input.questions)
  const answers = asked.map((one) => [one.question, labelsPicked(one, outcome).join(', ') || text])
  const note = picks.length > 0 &&
    text && { annotations: { [String(asked.at(-1)?.question)]: { notes: text } } }
  return { ...input, answers: Object.fromEntries(answers), ...note }
}

export function dialogReply({ tool, input }: ToolUse, outcome: Outcome): Reply {
  const { status, offer = PLAN_OFFERS[0].id } = outcome
  if (status === 'approved') {
    const updatedPermissions = [{ type: 'setMode', mode: offer, destination: 'session' }]
    return decide({ behavior: 'allow', updatedInput: input, updatedPermissions })
  }
  const isQuestion = tool === 'AskUserQuestion'
  if (isQuestion && (status === 'answered' || status === 'replied'))
    return decide({ behavior: 'allow', updatedInput: withAnswers(input, outcome) })
  if (status !== 'denied' && status !== 'replied') return {}
  return decide({ behavior: 'deny', message: refusalOf(isQuestion ? 'question' : 'plan', outcome) })
}
