import { isAbsolute, join } from 'node:path'
import { type Fields, fieldsOf, listOf, textOf } from '../../../shared/json'
import { paragraphs } from '../../../shared/text'
import { bytesAt } from '../../platform/jsonLines'
import type { ToolUse } from '../adapter'
import { toolUseOf } from './calls'

/** A stop shows less than this. */
const PLAN_BYTES = 16 * 1024

function questionInWords({ question, options }: Fields): string {
  const labels = listOf(options).map(({ label }) => `- ${label}`)
  return [textOf(question), ...labels].filter(Boolean).join('\n')
}

/** A plan is a file beside the transcripts, unless the person has moved that folder. */
function planIn({ transcript_path, session_id }: Fields, file: unknown): string | undefined {
  const transcript = textOf(transcript_path) ?? ''
  const name = textOf(file)?.match(/[^\\/]+\.md$/i)?.[0]
  if (!name || !isAbsolute(transcript)) return undefined
  const path = join(transcript, '..', '..', String(session_id), 'plans', name)
  return textOf(new TextDecoder().decode(bytesAt('start', path, PLAN_BYTES)))?.trim()
}

/** What a tool is about to ask in the terminal. The notice of its dialog has none of this. */
export function askedBy({ tool, input }: ToolUse, fields: Fields): string | undefined {
  if (tool === 'ask_user')
    return paragraphs(...listOf(input.questions).map(questionInWords)) || 'Gemini asks a question'
  if (tool !== 'exit_plan_mode') return undefined
  return paragraphs('Approve this plan?', planIn(fields, input.plan_filename))
}

/** As much of a call as the notice of its prompt tells. */
export function promptedCall({ details, cwd }: Fields): ToolUse | undefined {
  const { type, title, command, filePath, serverName, toolName, prompt, urls } = fieldsOf(details)
  const call = (tool_name: string, tool_input: Fields): ToolUse => toolUseOf({ tool_name, tool_input, cwd })
  if (type === 'exec') return call('run_shell_command', { command })
  if (type === 'edit')
    return call(/^Confirm Write/.test(String(title)) ? 'write_file' : 'replace', { file_path: filePath })
  if (type === 'mcp') return call(`mcp__${serverName}__${toolName}`, {})
  return Array.isArray(urls) && urls.length > 0 ? call('web_fetch', { prompt }) : undefined
}

/** Any other prompt. One of a question or a plan has its stop already, unless Sayso missed the call. */
export function otherPrompt({ details, message }: Fields): { text?: string; isReminder: boolean } {
  const { type, title, prompt } = fieldsOf(details)
  return {
    text: paragraphs(textOf(title), textOf(prompt)) || textOf(message),
    isReminder: type === 'ask_user' || type === 'exit_plan_mode',
  }
}
