// The hook format that several clients share. It is read by hand, since a hook cannot afford to load zod.
import { type Fields, isFields, textOf } from '../../shared/json'
import type { ClientAdapter, ClientEvent, Reply, ToolUse, Verdict } from './adapter'

export function toolUseOf(fields: Fields): ToolUse {
  const tool = textOf(fields.tool_name)
  const input = fields.tool_input ?? {}
  if (!tool) throw new Error('the call has no tool_name')
  if (!isFields(input)) throw new Error('the tool_input of the call is not an object')
  // The description that an MCP tool takes is its content, such as the body of an issue.
  const reason = tool.startsWith('mcp__')
    ? undefined
    : (textOf(input.description) ?? textOf(input.justification))
  // Between one event and the next, clients add a description or answers, and trim a patch.
  const essence = textOf(input.command)?.trim() ?? input.questions ?? input
  return { tool, input, id: textOf(fields.tool_use_id), reason, essence }
}

/** Whose event this is. */
export function senderOf(fields: Fields): Omit<ClientEvent, 'type'> {
  const subagentId = textOf(fields.agent_id)?.slice(-100)
  return {
    conversation: textOf(fields.session_id),
    cwd: textOf(fields.cwd),
    subagent: !!subagentId,
    subagentId,
  }
}

export function readCommonEvent(fields: Fields): ClientEvent | undefined {
  const from = senderOf(fields)
  const { source } = fields
  switch (textOf(fields.hook_event_name)) {
    case undefined:
      throw new Error('it has no hook_event_name')
    case 'SessionStart':
      return {
        ...from,
        type: 'started',
        after: source === 'clear' || source === 'compact' ? source : undefined,
      }
    case 'UserPromptSubmit':
      return { ...from, type: 'prompted', text: textOf(fields.prompt)?.trim() }
    case 'PreToolUse':
      return { ...from, type: 'beforeTool', call: toolUseOf(fields) }
    case 'PermissionRequest':
      return { ...from, type: 'permission', call: toolUseOf(fields) }
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { ...from, type: 'ran', call: toolUseOf(fields) }
    case 'Stop':
      return { ...from, type: 'stopped', text: textOf(fields.last_assistant_message)?.trim() }
    case 'SubagentStop':
      return { ...from, type: 'subagentEnded' }
    case 'Interrupt':
      return { ...from, type: 'interrupted' }
    case 'SessionEnd':
      return { ...from, type: fields.reason === 'clear' ? 'cleared' : 'ended' }
  }
}

/** `event` is the client's name for the hook that runs before a tool. */
export const salvageCallAt =
  (event: string): ClientAdapter['salvageCall'] =>
  (text) => {
    if (!new RegExp(`"hook_event_name"\\s*:\\s*"${event}"`).test(text)) return undefined
    const cwd = /"cwd"\s*:\s*"([^"]+)"/.exec(text)?.[1]?.replaceAll('\\\\', '\\')
    return { input: /"tool_input"(.*)/s.exec(text)?.[1] ?? '', cwd }
  }

export const salvageCommonCall: ClientAdapter['salvageCall'] = salvageCallAt('PreToolUse')

const output = (hookEventName: unknown, fields: object): Reply => ({
  stdout: { hookSpecificOutput: { hookEventName, ...fields } },
})

export const decide = (decision: object): Reply => output('PermissionRequest', { decision })

export function commonReply(verdict: Verdict, to: ClientEvent['type'], fields: Fields): Reply {
  if (verdict.type === 'allow') {
    const { editedInput: updatedInput, text: additionalContext } = verdict
    if (to === 'permission') return decide({ behavior: 'allow', updatedInput })
    return output('PreToolUse', { permissionDecision: 'allow', updatedInput, additionalContext })
  }
  if (verdict.type === 'deny') {
    if (to === 'permission') return decide({ behavior: 'deny', message: verdict.text })
    return output('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: verdict.text })
  }
  if (verdict.type !== 'inform') return {}
  if (to === 'stopped') return { stdout: { decision: 'block', reason: verdict.text } }
  return output(fields.hook_event_name, { additionalContext: verdict.text })
}
