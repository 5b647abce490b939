// Copilot's events do not say which they are, so each is known by the fields that only it has.
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Fields, fieldsOf, isText, textOf } from '../../../shared/json'
import { attempt } from '../../platform/attempt'
import type { ClientAdapter, ClientEvent, ToolUse } from '../adapter'
import { sentCall, toolUseOf } from './calls'
import { transcriptPathOf } from './folder'
import { serversFor } from './mcpServers'

const DIALOGS = ['permission_prompt', 'elicitation_dialog']

/** A subagent's events have its own id in place of the conversation's. */
const conversationOf = ({ sessionId, agentId, parentAgentId }: Fields): string | undefined =>
  textOf(sessionId === agentId ? parentAgentId : sessionId)

/** Under an event's name in capitals, it sends the same fields with underscores. */
const inCamelCase = (name: string): string => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase())

/** Given a folder, `view` lists what is in it. */
function listsFolder({ toolName, toolArgs, cwd }: Fields): boolean {
  const path = toolName === 'view' && textOf(fieldsOf(toolArgs).path)
  return !!path && !!attempt(() => statSync(resolve(textOf(cwd) ?? '', path)).isDirectory())
}

export async function completeFields(sent: Fields, env: NodeJS.ProcessEnv): Promise<Fields> {
  const fields = Object.fromEntries(Object.entries(sent).map(([name, value]) => [inCamelCase(name), value]))
  const conversation = conversationOf(fields)
  const tool = textOf(fields.toolName) ?? ''
  const isAmbiguous = /-.*-/.test(tool) && !tool.includes('/')
  return {
    transcriptPath: conversation && transcriptPathOf(conversation, env),
    ...fields,
    ...(listsFolder(fields) && { toolName: 'LS' }),
    servers: isAmbiguous ? await serversFor(tool, textOf(fields.cwd) ?? '.', env) : undefined,
  }
}

function callOf({ toolName, toolArgs, toolInput, servers, cwd }: Fields): ToolUse {
  if (!isText(toolName)) throw new Error('the call has no toolName')
  return toolUseOf(sentCall(toolName, toolArgs ?? toolInput, [servers].flat().filter(isText)), textOf(cwd))
}

/** It shows these itself, and takes no answer from a hook. */
function questionIn({ tool, input }: ToolUse): string | undefined {
  if (tool === 'ask_user') return textOf(input.message ?? input.question) ?? 'Copilot asks a question'
  if (tool === 'exit_plan_mode') return `Approve this plan?\n\n${textOf(input.summary) ?? ''}`.trim()
  return undefined
}

export function readEvent(fields: Fields): ClientEvent | undefined {
  const subagentId = textOf(fields.agentId)?.slice(-100)
  const from = {
    conversation: conversationOf(fields),
    cwd: textOf(fields.cwd),
    subagent: !!subagentId,
    subagentId,
  }
  if ('toolName' in fields || 'toolArgs' in fields) {
    const call = callOf(fields)
    if (fields.hookName === 'permissionRequest') return { ...from, type: 'permission', call }
    if ('toolResult' in fields || 'error' in fields) return { ...from, type: 'ran', call }
    return { ...from, type: 'beforeTool', call, asks: questionIn(call) }
  }
  if ('notificationType' in fields) {
    return DIALOGS.includes(String(fields.notificationType))
      ? { ...from, type: 'showsPrompt', text: textOf(fields.message), isReminder: true }
      : { ...from, type: 'notice' }
  }
  if ('stopReason' in fields) return { ...from, type: subagentId ? 'subagentEnded' : 'stopped' }
  if (subagentId) return undefined
  if ('source' in fields) return { ...from, type: 'started' }
  if ('reason' in fields) return { ...from, type: 'ended' }
  if (!('prompt' in fields)) return undefined
  const transcript = textOf(fields.transcriptPath)
  const watch = transcript ? { client: 'copilot', transcript, id: String(fields.timestamp) } : undefined
  return { ...from, type: 'prompted', text: textOf(fields.prompt)?.trim(), watch }
}

export const salvageCall: ClientAdapter['salvageCall'] = (text) => {
  const input = /"toolArgs"(.*)/s.exec(text)?.[1]
  if (input === undefined || /"toolResult"\s*:/.test(text)) return undefined
  return { input, cwd: /"cwd"\s*:\s*"([^"]+)"/.exec(text)?.[1]?.replaceAll('\\\\', '\\') }
}

/** Claude Code sends no time, and always names a transcript of its own. */
export const sentToOthersHook = ({ timestamp, transcript_path: path = 'events.jsonl' }: Fields): boolean =>
  timestamp !== undefined && /(^|[\\/])events\.jsonl$/.test(String(path))
