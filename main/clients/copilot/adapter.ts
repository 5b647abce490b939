import { SECOND } from '../../../shared/duration'
import { fieldsOf } from '../../../shared/json'
import type { ClientAdapter } from '../adapter'
import { asArguments, toolUseOf } from './calls'
import { isUnattended, PID_VARIABLE } from './commandLine'
import { completeFields, readEvent, salvageCall, sentToOthersHook } from './events'
import { readFailure } from './failure'
import { copilotTools } from './tools'

export const copilot: ClientAdapter = {
  id: 'copilot',
  title: 'Copilot CLI',
  program: { name: 'copilot' },
  // PowerShell runs them, and hands them on.
  windowsShell: 'cmd',
  tools: copilotTools,
  can: ['allow', 'editBeforeTool', 'beWokenAfterNotice'],
  acp: { args: ['--acp'] },
  variables: { conversation: ['COPILOT_AGENT_SESSION_ID'], pid: PID_VARIABLE, others: ['COPILOT_CLI'] },
  // Setup gives its entry 300 s.
  mcp: { name: /^(github-)?copilot-(cli|developer)$/, waitLimitMs: 280 * SECOND },
  borrowsHooks: { of: 'claude-code', sent: sentToOthersHook },

  completeFields,
  readEvent,
  readFailure,
  salvageCall,
  reply(verdict, to, { toolName }) {
    if (verdict.type === 'answer') return {}
    const { text } = verdict
    if (verdict.type === 'inform' || verdict.type === 'wake')
      return { stdout: to === 'stopped' ? { decision: 'block', reason: text } : { additionalContext: text } }
    if (to === 'permission') return { stdout: { behavior: verdict.type, message: text } }
    if (verdict.type !== 'allow')
      return { stdout: { permissionDecision: 'deny', permissionDecisionReason: text } }
    const modifiedArgs = asArguments(toolName, verdict.editedInput)
    // An `allow` here skips all its own rules. Without one, its permission hook comes next.
    const permissionDecision = verdict.defers ? undefined : 'allow'
    return { stdout: { permissionDecision, modifiedArgs, additionalContext: text } }
  },
  asEdited: ({ tool, family, essence }, input) => {
    const edited = toolUseOf({ tool, input: fieldsOf(input) })
    return family === 'edit' ? { ...edited, essence } : edited
  },
  isUnattended,
  loadOwnRules: () => import('./ownRuling'),
  loadTranscript: () => import('./transcript'),
  loadSetup: () => import('./setup'),
}
