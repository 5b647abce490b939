import { SECOND } from '../../../shared/duration'
import type { ClientAdapter } from '../adapter'
import { commonReply, decide, readCommonEvent, salvageCommonCall, toolUseOf } from '../commonHooks'
import { dialogCard, dialogReply } from './dialogs'
import { readStandstill } from './standstills'
import { offersOf, suggestionTaken } from './suggestions'
import { claudeCodeTools } from './tools'

export const claudeCode: ClientAdapter = {
  id: 'claude-code',
  title: 'Claude Code',
  program: {
    name: 'claude',
    folders: ['.claude/local'],
    readOnlyArgs:
      '-p --tools Read,Grep,Glob --strict-mcp-config --permission-mode dontAsk --no-session-persistence',
  },
  windowsShell: 'none',
  tools: claudeCodeTools,
  can: ['allow', 'editBeforeTool', 'editAtPrompt', 'showDialogMeanwhile', 'beWoken'],
  variables: {
    conversation: ['CLAUDE_CODE_SESSION_ID'],
    pid: 'CLAUDE_PID',
    project: 'CLAUDE_PROJECT_DIR',
    others: ['CLAUDECODE'],
  },
  // It moves a call to the background at 120 s.
  mcp: { name: /^claude-code$/, waitLimitMs: 110 * SECOND },

  readEvent(fields) {
    const event = readCommonEvent(fields) ?? readStandstill(fields)
    // It submits its own notices, a wake-up among them, as if they were prompts.
    if (event?.type === 'prompted' && event.text?.startsWith('<task-notification>'))
      return { ...event, text: undefined }
    if (!event || !('call' in event)) return event
    // A plan's input differs from one event to the next.
    const call = event.call.tool === 'ExitPlanMode' ? { ...event.call, essence: '' } : event.call
    if (event.type !== 'permission') return { ...event, call }
    const card = dialogCard(call)
    return card ? { ...event, type: 'dialog', call, card } : { ...event, offers: offersOf(fields) }
  },
  salvageCall: salvageCommonCall,
  reply(verdict, to, fields) {
    if (verdict.type === 'wake') return { stderr: verdict.text, exitCode: 2 }
    if (verdict.type === 'answer') return dialogReply(toolUseOf(fields), verdict.outcome)
    if (verdict.type !== 'allow' || to !== 'permission') return commonReply(verdict, to, fields)
    const updatedPermissions = suggestionTaken(fields, verdict.offer)
    return decide({ behavior: 'allow', updatedInput: verdict.editedInput, updatedPermissions })
  },
  isUnattended: (env) =>
    env.CLAUDE_CODE_SESSION_ATTENDED === '0' || /^sdk/.test(env.CLAUDE_CODE_ENTRYPOINT ?? ''),
  loadTranscript: () => import('./transcript'),
  loadRules: () => import('./rules'),
  loadSetup: () => import('./setup'),
}
