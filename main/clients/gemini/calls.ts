import { type Fields, fieldsOf, isFields, textOf } from '../../../shared/json'
import { isWindowsPath } from '../../domain/rules/pathSpellings'
import { thisSystem } from '../../platform/system'
import { hashOf } from '../../sdk/runName'
import type { ToolUse } from '../adapter'

/** These two are read as Claude Code's tools of the same name, where `dir_path` is called otherwise. */
const FOLDER_FIELDS = new Map([
  ['glob', 'path'],
  ['PowerShell', 'workdir'],
])

/** The tool's name in rules. On Windows its shell is PowerShell. */
function toolOf({ tool_name, mcp_context, cwd }: Fields): string {
  const name = textOf(tool_name)
  if (!name) throw new Error('the call has no tool_name')
  const { server_name: server, tool_name: tool } = fieldsOf(mcp_context)
  if (textOf(server) && textOf(tool)) return `mcp__${server}__${tool}`
  const onWindows = thisSystem.usesPowerShell || isWindowsPath(textOf(cwd) ?? '')
  return onWindows && name === 'run_shell_command' ? 'PowerShell' : name.replace(/^mcp_([^_]+)_/, 'mcp__$1__')
}

/** A field that already has the new name is one that Gemini would ignore, so it must not count. */
function renamed(input: Fields, from: string, to: string): Fields {
  const { [from]: value, [to]: _ignored, ...rest } = input
  return value === undefined ? rest : { ...rest, [to]: value }
}

/**
 * Gemini gives a call no id, so its whole input stands for one. Its prompt says less of a call than its
 * other events do, and that little is the essence.
 */
export function useOf(tool: string, input: Fields): ToolUse {
  const isMcp = tool.startsWith('mcp__')
  const fileName = textOf(input.file_path)?.split(/[\\/]/).at(-1)
  return {
    tool,
    input,
    id: `input-${hashOf(JSON.stringify([tool, input]))}`,
    reason: isMcp ? undefined : (textOf(input.description) ?? textOf(input.instruction)),
    essence: isMcp ? '' : (textOf(input.command) ?? fileName ?? ''),
  }
}

export function toolUseOf(fields: Fields): ToolUse {
  const tool = toolOf(fields)
  const input = fields.tool_input ?? {}
  if (!isFields(input)) throw new Error('the tool_input of the call is not an object')
  const folderField = FOLDER_FIELDS.get(tool)
  return useOf(tool, folderField ? renamed(input, 'dir_path', folderField) : input)
}

/** An edited input, as Gemini takes it for the call in `fields`. */
export function inputFor(fields: Fields, edited: unknown): Fields {
  const folderField = FOLDER_FIELDS.get(toolOf(fields))
  return folderField ? renamed(fieldsOf(edited), folderField, 'dir_path') : fieldsOf(edited)
}
