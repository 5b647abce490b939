import { SECOND } from '../../../shared/duration'
import { type Fields, listOf, textOf } from '../../../shared/json'
import { isWindowsPath } from '../../domain/rules/pathSpellings'
import { thisSystem } from '../../platform/system'
import type { ClientAdapter } from '../adapter'
import { commonReply, readCommonEvent, salvageCommonCall } from '../commonHooks'
import { readFailure } from './failure'
import { hasAutomaticReviewer } from './reviewer'
import { terminalTitle } from './terminalTitle'
import { codexTools } from './tools'

/** On Windows it runs PowerShell, and still calls it Bash. */
function withTrueShell(fields: Fields): Fields {
  const onWindows = thisSystem.usesPowerShell || isWindowsPath(textOf(fields.cwd) ?? '')
  return onWindows && fields.tool_name === 'Bash' ? { ...fields, tool_name: 'PowerShell' } : fields
}

export const codex: ClientAdapter = {
  id: 'codex',
  title: 'Codex',
  program: {
    name: 'codex',
    // Its own allow rules would lift its sandbox.
    readOnlyArgs: 'exec --sandbox read-only --ignore-rules --ephemeral --skip-git-repo-check -',
  },
  windowsShell: 'cmd',
  tools: codexTools,
  can: ['allow', 'editBeforeTool', 'shareProcess'],
  variables: { conversation: ['CODEX_SESSION_ID', 'CODEX_THREAD_ID'], others: ['CODEX_SANDBOX'] },
  // It ends a call at 300 s.
  mcp: { name: /^codex/, waitLimitMs: 280 * SECOND, conversationKey: 'sessionId' },
  sharedProcess: { argument: 'app-server', terminalTitle },

  readEvent(fields) {
    const event = readCommonEvent(withTrueShell(fields))
    const transcript = textOf(fields.transcript_path)
    if (event?.type === 'prompted' && transcript)
      return { ...event, watch: { client: 'codex', transcript, id: textOf(fields.turn_id) } }
    if (event?.type !== 'beforeTool' || event.call.tool !== 'request_user_input') return event
    // It shows these questions itself, and takes no answer from a hook.
    const questions = listOf(event.call.input.questions).flatMap(({ question }) => textOf(question) ?? [])
    return { ...event, asks: questions.join('\n\n') || 'Codex asks a question' }
  },
  readFailure,
  salvageCall: salvageCommonCall,
  // Codex runs the tool if a reply has any top-level field that it does not know.
  reply(verdict, to, fields) {
    const isBareAllow = to === 'beforeTool' && verdict.type === 'allow' && verdict.editedInput === undefined
    if (!isBareAllow) return commonReply(verdict, to, fields)
    // It takes a bare allow for a failed hook. If it goes on to prompt, the host remembers this yes.
    return verdict.text ? commonReply({ type: 'inform', text: verdict.text }, to, fields) : {}
  },
  // It escapes the text twice, and keeps 900 bytes of that with some words of its own.
  cutsRefusal: (text) => Buffer.byteLength(JSON.stringify(JSON.stringify(text))) > 800,
  hasAutomaticReviewer,
  omitsWorkdir: ({ tool, input }) => ['Bash', 'PowerShell'].includes(tool) && input.workdir === undefined,
  loadTranscript: () => import('./transcript'),
  loadRules: () => import('./rules'),
  loadSetup: () => import('./setup'),
}
