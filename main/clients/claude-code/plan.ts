import { type Fields, listOf, textOf } from '../../../shared/json'
import { literally, planIn } from '../dialogCards'

/** The plan of an ExitPlanMode call, which may only name its file. */
export function planOf({ plan, planFilePath }: Fields): string {
  const path = textOf(planFilePath)
  return (
    textOf(plan) ??
    (path ? planIn(path) : undefined) ??
    'Claude Code wants to leave plan mode, and has written no plan.'
  )
}

/** The permissions that come with a plan, as Markdown to go above it, where nothing in the plan can hide them. */
export function permissionsOf({ allowedPrompts }: Fields): string {
  const items = listOf(allowedPrompts).map(
    ({ tool, prompt }) => `- ${literally(`${textOf(tool) ?? 'Any tool'}: ${textOf(prompt) ?? 'anything'}`)}`,
  )
  return items.length > 0
    ? `**With this plan it asks for permission to use:**\n\n${items.join('\n')}\n\n---\n\n`
    : ''
}
