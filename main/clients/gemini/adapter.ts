import { SECOND } from '../../../shared/duration'
import { type Fields, fieldsOf, textOf } from '../../../shared/json'
import { describeProcess } from '../../platform/terminals/askSystem'
import type { ClientAdapter, ClientEvent } from '../adapter'
import { readCommonEvent, salvageCallAt, senderOf } from '../commonHooks'
import { geminiInEditor } from './acp'
import { inputFor, toolUseOf, useOf } from './calls'
import { latestTurn } from './messages'
import { askedBy, otherPrompt, promptedCall } from './prompts'
import { geminiTools } from './tools'

function turnEnd(fields: Fields): ClientEvent {
  const { failure, lastWords, declined } = latestTurn(fields)
  const from = { ...senderOf(fields), declined }
  if (failure) return { ...from, type: 'failed', text: failure }
  // This is all that it said in the turn, and an earlier question in it may have been answered.
  const said = textOf(fields.prompt_response)?.trim()
  if (said === '[no response text]') return { ...from, type: 'stopped' }
  return { ...from, type: 'stopped', text: lastWords && said?.endsWith(lastWords) ? lastWords : said }
}

export const gemini: ClientAdapter = {
  id: 'gemini',
  title: 'Gemini CLI',
  program: { name: 'gemini' },
  windowsShell: 'powershell',
  tools: geminiTools,
  acp: geminiInEditor,
  // To its own prompt, a hook's yes is the same as silence.
  can: ['editBeforeTool'],
  variables: { conversation: ['GEMINI_SESSION_ID'], inside: 'GEMINI_CLI' },
  // It ends a call at ten minutes.
  mcp: { name: /^gemini-cli/, waitLimitMs: 580 * SECOND },

  readEvent(fields) {
    const from = senderOf(fields)
    switch (textOf(fields.hook_event_name)) {
      case undefined:
      case 'SessionStart':
        return readCommonEvent(fields)
      case 'SessionEnd':
        return {
          ...from,
          type: fields.reason === 'clear' ? 'cleared' : 'ended',
          declined: latestTurn(fields).declined,
        }
      case 'BeforeAgent': {
        // What Sayso hands it as a turn ends comes back as a prompt.
        const prompt = textOf(fields.prompt)
          ?.replace(/<hook_context>.*?<\/hook_context>/gs, '')
          .trim()
        const text = prompt?.startsWith('From Sayso:') ? undefined : prompt
        return { ...from, type: 'prompted', text, declined: latestTurn(fields).declined }
      }
      case 'BeforeTool': {
        const call = toolUseOf(fields)
        return { ...from, type: 'beforeTool', call, asks: askedBy(call, fields) }
      }
      case 'Notification': {
        if (fields.notification_type !== 'ToolPermission') return undefined
        const call = promptedCall(fields)
        return call
          ? { ...from, type: 'permission', call }
          : { ...from, type: 'showsPrompt', ...otherPrompt(fields) }
      }
      case 'AfterTool':
        return { ...from, type: 'ran', call: toolUseOf(fields) }
      case 'AfterAgent':
        return turnEnd(fields)
    }
  },
  salvageCall: salvageCallAt('BeforeTool'),
  // Never `ask`, which hangs a run without a terminal and overrides a denial in its own policy.
  reply(verdict, to, fields) {
    if (verdict.type === 'allow') {
      if (verdict.editedInput === undefined) return {}
      const tool_input = inputFor(fields, verdict.editedInput)
      return { stdout: { hookSpecificOutput: { hookEventName: 'BeforeTool', tool_input } } }
    }
    // Refusing the end of a turn gives it the reason as its next prompt.
    if (verdict.type === 'deny' || (verdict.type === 'inform' && to === 'stopped'))
      return { stdout: { decision: 'deny', reason: verdict.text } }
    if (verdict.type !== 'inform') return {}
    return {
      stdout: {
        hookSpecificOutput: { hookEventName: fields.hook_event_name, additionalContext: verdict.text },
      },
    }
  },
  isDeafBeforeTool: true,
  asEdited: ({ tool }, input) => useOf(tool, fieldsOf(input)),
  isUnattended: (env, pid) =>
    env.CI === 'true' || !!describeProcess(pid)?.args.some((word) => /^(-p|--prompt)(=|$)/.test(word)),
  loadTranscript: () => import('./transcript'),
  loadSetup: () => import('./setup'),
}
