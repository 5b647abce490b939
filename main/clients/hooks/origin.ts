import type { AgentContext, Origin } from '../../../shared/contract/card'
import { branchAt } from '../../platform/repository'
import type { Surroundings } from '../../platform/surroundings'
import { ttyOf } from '../../platform/terminals/askSystem'
import { clientVariable } from '../../sdk/identity'
import type { ToolUse } from '../adapter'
import type { Hook } from './hook'

function terminalDevice({ env, ppid }: Surroundings): string | undefined {
  return ttyOf(Number(clientVariable('pid', env) ?? ppid))?.slice('/dev/'.length)
}

function terminal(around: Surroundings): string | undefined {
  const { TMUX_PANE, ZELLIJ_PANE_ID, TERM_PROGRAM, ITERM_SESSION_ID, WT_SESSION } = around.env
  if (TMUX_PANE) return `tmux pane ${TMUX_PANE}`
  if (ZELLIJ_PANE_ID) return `Zellij pane ${ZELLIJ_PANE_ID}`
  const program = TERM_PROGRAM ?? (WT_SESSION && 'Windows Terminal')
  return (
    [program, ITERM_SESSION_ID?.split(':')[0] ?? terminalDevice(around)].filter(Boolean).join(' ') ||
    undefined
  )
}

/** How the person can tell which of their agents this is. The host adds their latest prompt. */
export function originOf({ client, cwd, runner }: Hook, releasable: boolean): Origin {
  return {
    client: client.title,
    branch: branchAt(cwd)?.slice(0, 300),
    terminal: runner.editor ?? terminal(runner)?.slice(0, 300),
    inEditor: runner.editor ? true : undefined,
    releasable,
  }
}

/** What the transcript adds to the origin of a card about `use`. It never rejects: a fault costs only the context. */
export function contextOf(hook: Hook, use?: ToolUse): Promise<AgentContext> {
  hook.runner.needOwnProcess()
  return import('./context').then(({ readContext }) => readContext(hook, use)).catch(() => ({}))
}

/** The client's own rule that made it prompt for `use`, if one did. It never rejects either. */
export function askRuleOf({ client, cwd }: Hook, { tool, input }: ToolUse): Promise<Origin['askRule']> {
  return import('../rules/ownAskRule')
    .then(({ ownAskRule }) => ownAskRule(client, { tool, input, cwd }))
    .catch(() => undefined)
}
