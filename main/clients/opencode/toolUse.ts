import { isFields, textOf } from '../../../shared/json'
import { paragraphs } from '../../../shared/text'
import type { ToolUse } from '../adapter'
import type { Call, Place, Request } from './messages'
import { asInRules } from './tools'

/** The permissions that several tools share. */
const SHARED: Record<string, RegExp> = { edit: /^(write|(apply_)?patch)$/, read: /^\w+_mcp_resource/ }

export function toolUseOf(call: Call, place: Place): ToolUse {
  const { id, tool, args, servers = [] } = call
  if (!textOf(tool) || !isFields(args)) throw new Error('the call has no tool, or no arguments')
  // The description that an MCP tool takes is its content.
  const reason = servers.length > 0 ? undefined : textOf(args.description)
  // Every event has the call's id, and the person may edit all else.
  return { ...asInRules(call, place), id, reason, essence: id, alwaysAsk: servers.length > 1 || undefined }
}

/** What a prompt asks, if that is more than whether the call may run. */
function furtherQuestion({ permission = '', patterns = [] }: Request, tool?: string): string | undefined {
  if (permission === tool || (tool && SHARED[permission]?.test(tool))) return undefined
  if (permission === 'external_directory') return `It reaches outside the project: ${patterns.join(', ')}`
  if (permission === 'doom_loop') return 'It has made the same call three times in a row. May it go on?'
  return `OpenCode asks for the permission "${permission}": ${patterns.join(', ')}`
}

/** The call that a prompt is about. The prompt itself has too little of most tools' arguments. */
export function promptedUse(request: Request, call: Call | undefined, place: Place): ToolUse {
  const { id, permission = 'question', patterns, metadata } = request
  const use = toolUseOf(call ?? { id, tool: permission, args: { patterns, ...metadata } }, place)
  const further = request.permission && furtherQuestion(request, call?.tool)
  if (!further) return use
  // A rule for a file tool is about places, and one for a command is not.
  const rulesCover = permission === 'external_directory' && call !== undefined && call.tool !== 'bash'
  return { ...use, reason: paragraphs(further, use.reason), alwaysAsk: use.alwaysAsk || !rulesCover }
}
