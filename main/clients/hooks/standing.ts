import type { AgentInput } from '../../../shared/contract'
import type { ToolUse } from '../adapter'
import { type Hook, hookCallOf } from './hook'
import { contextOf, originOf } from './origin'

type Standing = Pick<AgentInput<'hookEvent'>, 'origin' | 'wakes' | 'unattended'>

/** What the host needs to make a stop. The transcript is read only when one is sure to be made. */
export async function standingOf(hook: Hook, isSure: boolean, use?: ToolUse): Promise<Standing> {
  const { can, isUnattended } = hook.client
  if (isUnattended?.(hook.runner.env, hook.runner.ppid)) return { unattended: true }
  const context = isSure ? await contextOf(hook, use) : {}
  return { origin: { ...originOf(hook, false), ...context }, wakes: can.includes('beWoken') }
}

/** Tells the host that the client's own prompt about this call is all that is left. */
export async function reportPrompt(hook: Hook, use: ToolUse, asks?: string): Promise<void> {
  await hook.host
    .call('hookEvent', {
      event: 'showsPrompt',
      text: asks,
      shownCall: asks ? undefined : { tool: use.tool, input: use.input },
      hookCall: hookCallOf(hook, use),
      subagentId: hook.subagentId,
      ...(await standingOf(hook, true, use)),
    })
    // The prompt must show, whether or not the host hears of it.
    .catch(() => {})
}
