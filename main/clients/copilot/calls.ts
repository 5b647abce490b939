// Copilot spells a call in one way before and after it runs, and in another when it asks for permission.
import { resolve } from 'node:path'
import { type Fields, isFields, isText, textOf } from '../../../shared/json'
import type { SentCall } from '../../../shared/toolCall'
import { readPatch } from '../../domain/rules/patch'
import { attempt } from '../../platform/attempt'
import type { ToolUse } from '../adapter'

const NAMES = new Map([
  ['bash', 'Bash'],
  ['powershell', 'PowerShell'],
  ['grep', 'Grep'],
  ['rg', 'Grep'],
  ['glob', 'Glob'],
  ['web_fetch', 'WebFetch'],
  ['web_search', 'WebSearch'],
])
const EDITS = ['create', 'str_replace', 'str_replace_editor', 'apply_diff', 'apply_patch']

/** An MCP tool is `server/tool` or `server-tool`, and both parts may have hyphens of their own. */
function mcpName(name: string, servers: string[]): string | undefined {
  const [known = /^[^-]+(?=-)/.exec(name)?.[0]] = servers
    .filter((server) => name.startsWith(`${server}-`))
    .toSorted((one, other) => other.length - one.length)
  const server = /^.+(?=\/)/.exec(name)?.[0] ?? known
  return server && `mcp__${server}__${name.slice(server.length + 1)}`
}

/** A patch comes as bare text, and older versions send any other input as the text of its JSON. */
function inputOf(name: string, args: unknown): Fields {
  if (name === 'apply_patch' && typeof args === 'string') return { command: args }
  // A model may send no text at all for a tool that takes nothing.
  if (args === '') return {}
  const input: unknown = typeof args === 'string' ? attempt(() => JSON.parse(args)) : (args ?? {})
  if (!isFields(input)) throw new Error('the input of the call is not an object')
  return input
}

/** A call under the name that Sayso reads it by. `servers` are the names of its MCP servers. */
export function sentCall(name: string, args: unknown, servers: string[] = []): SentCall & { input: Fields } {
  const input = inputOf(name, args)
  if (name !== 'edit') return { tool: NAMES.get(name) ?? mcpName(name, servers) ?? name, input }
  if (isText(input.file_path) && !('path' in input)) return { tool: 'apply_diff', input }
  return { tool: 'command' in input ? 'str_replace_editor' : 'str_replace', input }
}

export function toolUseOf({ tool, input }: SentCall & { input: Fields }, cwd = ''): ToolUse {
  const command = textOf(input.command)?.trim()
  if (EDITS.includes(tool)) {
    const path = textOf(input.path ?? input.file_path) ?? readPatch(command ?? '').files[0]?.path
    return { tool, input, family: 'edit', essence: resolve(cwd, path ?? '') }
  }
  if (tool.startsWith('mcp__')) return { tool, input, family: tool.replaceAll('__', '-'), essence: input }
  return { tool, input, reason: textOf(input.description), essence: command ?? input.url ?? input }
}

/** An input that the person edited, as the tool called `name` takes it. */
export const asArguments = (name: unknown, input: unknown): unknown =>
  name === 'apply_patch' && isFields(input) ? input.command : input
