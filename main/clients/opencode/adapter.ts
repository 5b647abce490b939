import { SECOND } from '../../../shared/duration'
import { type Fields, textOf } from '../../../shared/json'
import type { ClientAdapter, ClientEvent, Verdict } from '../adapter'
import { CONVERSATION_VARIABLE, type Report, type Said, UNATTENDED_VARIABLE } from './messages'
import { dialogCard, dialogReply, tooLarge } from './questions'
import { asArguments } from './tools'
import { promptedUse, toolUseOf } from './toolUse'

function readEvent(fields: Fields): ClientEvent | undefined {
  if (!textOf(fields.event)) throw new Error('it names no event')
  const report = fields as unknown as Report
  const from = {
    conversation: textOf(report.conversation),
    cwd: textOf(report.directory),
    subagent: report.subagent !== undefined,
    subagentId: report.subagent?.id,
  }
  switch (report.event) {
    case 'started':
    case 'interrupted':
    case 'subagentEnded':
    case 'ended':
      return { ...from, type: report.event }
    case 'prompted':
    case 'stopped':
      return { ...from, type: report.event, text: textOf(report.text)?.trim() }
    case 'failed':
      return { ...from, type: 'failed', text: textOf(report.text), errorCode: textOf(report.errorCode) }
    case 'beforeTool':
    case 'ran':
      return { ...from, type: report.event, call: toolUseOf(report.call, report) }
    case 'promptAnswered':
    case 'promptDropped':
      return { ...from, type: report.event, call: promptedUse(report.request, report.call, report) }
    case 'asked': {
      const text = tooLarge(report.request)
      if (text) return { ...from, type: 'showsPrompt', text }
      const call = promptedUse(report.request, report.call, report)
      if (report.request.questions) return { ...from, type: 'dialog', call, card: dialogCard(report) }
      return { ...from, type: 'permission', call }
    }
  }
}

function say(verdict: Verdict, report: Report): Said | undefined {
  if (verdict.type === 'answer') return 'request' in report ? dialogReply(report, verdict.outcome) : undefined
  if (verdict.type === 'deny') return { refuse: verdict.text }
  if (verdict.type !== 'allow') return { tell: verdict.text }
  // What the person wrote or changed reaches the model once the tool has run.
  const isEdited = report.event === 'beforeTool' && verdict.editedInput !== undefined
  return { allow: true, args: isEdited ? asArguments(report.call.tool, verdict.editedInput) : undefined }
}

/** OpenCode has no hooks. The plugin in `plugin/` runs Sayso's, with the messages in `messages.ts`. */
export const opencode: ClientAdapter = {
  id: 'opencode',
  title: 'OpenCode',
  program: { name: 'opencode', folders: ['.opencode/bin'] },
  windowsShell: 'cmd',
  can: ['allow', 'editBeforeTool', 'showDialogMeanwhile', 'beWoken', 'shareProcess'],
  variables: {
    conversation: [CONVERSATION_VARIABLE],
    pid: 'OPENCODE_PID',
    others: ['OPENCODE', UNATTENDED_VARIABLE],
  },
  acp: { args: ['acp'], hidesSubagents: true },
  // Progress keeps a call alive, so this only keeps the model from waiting in one for ever.
  mcp: { name: /^opencode$/, waitLimitMs: 280 * SECOND, conversationKey: 'sessionId' },
  // Its server knows nothing of the terminals that attach to it.
  sharedProcess: { argument: 'serve', terminalTitle: () => undefined },

  readEvent,
  salvageCall(text) {
    if (!/"event"\s*:\s*"beforeTool"/.test(text)) return undefined
    const cwd = /"directory"\s*:\s*"([^"]+)"/.exec(text)?.[1]?.replaceAll('\\\\', '\\')
    return { input: /"args"(.*)/s.exec(text)?.[1] ?? '', cwd }
  },
  reply: (verdict, _to, fields) => ({ stdout: say(verdict, fields as unknown as Report) }),
  isDeafBeforeTool: true,
  isUnattended: (env) => env[UNATTENDED_VARIABLE] === '1',
  loadTranscript: () => import('./transcript'),
  loadRules: () => import('./rules'),
  loadSetup: () => import('./setup'),
}
