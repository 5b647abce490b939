import { type Fields, fieldsOf, isText, listOf, textOf } from '../../../shared/json'
import { attempt } from '../../platform/attempt'
import { firstJsonLines, lastJsonLines } from '../../platform/jsonLines'
import type { Step, Transcript } from '../adapter'
import { sentCall } from './calls'

function callStep(
  { toolCallId: id, name, arguments: args, mcpServerName }: Fields,
  message?: string,
): Step[] {
  const servers = [mcpServerName].filter(isText)
  const call = isText(name) && attempt(() => sentCall(name, args, servers))
  return call && isText(id) ? [{ type: 'call', id, message, ...call }] : []
}

function stepsOf({ type, data }: Fields): Step[] {
  const { content: text, messageId, toolRequests, toolCallId: id, success, shellExecution } = fieldsOf(data)
  if (type === 'user.message') return [{ type: 'prompt' }]
  if (type === 'tool.execution_complete' && isText(id))
    return [{ type: 'result', id, ok: success === true && !fieldsOf(shellExecution).exitCode }]
  if (type !== 'assistant.message') return []
  const message = textOf(messageId)
  const said: Step[] = isText(text) ? [{ type: 'text', text, message }] : []
  return [...said, ...listOf(toolRequests).flatMap((request) => callStep(request, message))]
}

/** Subagents write into their parent's file. */
function* stepsFromEnd(path: string, subagentId?: string): Generator<Step> {
  for (const line of lastJsonLines(path)) if (line.agentId === subagentId) yield* stepsOf(line).reverse()
}

function firstPrompt(path: string): string | undefined {
  for (const { type, data, agentId } of firstJsonLines(path))
    if (type === 'user.message' && !agentId) return textOf(fieldsOf(data).content)
  return undefined
}

export function transcriptOf(fields: Fields): Transcript {
  const path = textOf(fields.transcriptPath) ?? ''
  const subagentId = textOf(fields.agentId)
  return {
    trailsByMs: 300,
    subagent: subagentId && (textOf(fields.agentType) ?? subagentId),
    stepsFromEnd: () => stepsFromEnd(path, subagentId),
    firstPrompt: () => firstPrompt(path),
    title: () => undefined,
  }
}
