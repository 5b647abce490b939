// Most of OpenCode's tools have the names of Claude Code's, with other fields. A name means the same whoever
// sends it, so a call goes to Sayso in the shape that rules are written in.

import { type Fields, fieldsOf } from '../../../shared/json'
import type { SentCall } from '../../../shared/toolCall'
import { isWindowsPath } from '../../domain/rules/pathSpellings'
import type { Call, Place } from './messages'

const FILE = { filePath: 'file_path' }
const PATCH = { name: 'apply_patch', fields: { patchText: 'command' } }

const TOOLS = new Map(
  Object.entries<{ name: string; fields?: Record<string, string> }>({
    bash: { name: 'Bash' },
    read: { name: 'Read', fields: FILE },
    write: { name: 'Write', fields: FILE },
    edit: {
      name: 'Edit',
      fields: { ...FILE, oldString: 'old_string', newString: 'new_string', replaceAll: 'replace_all' },
    },
    apply_patch: PATCH,
    patch: PATCH,
    grep: { name: 'Grep', fields: { include: 'glob' } },
    glob: { name: 'Glob' },
    list: { name: 'LS' },
    lsp: { name: 'LSP' },
    webfetch: { name: 'WebFetch' },
    websearch: { name: 'WebSearch' },
    task: { name: 'Task' },
    skill: { name: 'Skill', fields: { name: 'skill' } },
    todowrite: { name: 'TodoWrite' },
    question: { name: 'AskUserQuestion' },
    plan_exit: { name: 'ExitPlanMode' },
    list_mcp_resources: { name: 'ListMcpResourcesTool' },
    read_mcp_resource: { name: 'ReadMcpResourceTool' },
  }),
)

/** A field that already has one of the new names is dropped: the tool ignores it, and it would mislead. */
function renamed(fields: Fields, names: Map<string, string>): Fields {
  const taken = [...names.values()]
  const kept = Object.entries(fields).filter(([name]) => !taken.includes(name))
  return Object.fromEntries(kept.map(([name, value]) => [names.get(name) ?? name, value]))
}

const namesIn = (tool: string): [own: string, inRules: string][] =>
  Object.entries(TOOLS.get(tool)?.fields ?? {})

/** Its shell tool is called bash whatever it runs. On Windows that is PowerShell, unless the person chose. */
function runsPowerShell({ shell, directory }: Place): boolean {
  if (shell) return /(^|[\\/])(pwsh|powershell|cmd)(\.exe)?$/i.test(shell)
  return isWindowsPath(directory)
}

export function asInRules({ tool, args, servers = [] }: Call, place: Place): SentCall & { input: Fields } {
  const known = TOOLS.get(tool)
  const [server] = servers.toSorted((one, other) => other.length - one.length)
  if (server && !known) {
    // The plugin adds this for Sayso's own server.
    const { _meta, ...input } = args
    return {
      tool: `mcp__${server}__${tool.slice(server.length + 1)}`,
      input: server === 'sayso' ? input : args,
    }
  }
  const name = tool === 'bash' && runsPowerShell(place) ? 'PowerShell' : (known?.name ?? tool)
  return { tool: name, input: renamed(args, new Map(namesIn(tool))) }
}

/** An input that the person edited, as OpenCode's tool takes it. */
export const asArguments = (tool: string, input: unknown): Fields =>
  renamed(fieldsOf(input), new Map(namesIn(tool).map(([own, inRules]) => [inRules, own])))
