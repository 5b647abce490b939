import { type Fields, fieldsOf, listOf, textOf } from '../../../shared/json'
import { shellCall } from '../acp/readCall'
import type { ClientAdapter, Reading } from '../adapter'

/** What it shows below a command. A `]` in the folder's name or the description would make the folder a guess. */
const EXPLANATION =
  /^\[(?:current working directory [^\]]*|in ([^\]]*))\](?: \(([^\]]*)\))?(?: \[background\])?$/

/**
 * In its source only the shell tool has the kind `execute`, and that tool's title is its command, uncut.
 * A request for more room in its sandbox has the same title, and differs only in offering no "always".
 */
function shell({ title, content }: Fields, { options }: Fields, cwd: string): Reading | undefined {
  const command = textOf(title)
  const [only, more] = listOf(content)
  const explained = EXPLANATION.exec(textOf(fieldsOf(only?.content).text) ?? '')
  const isOrdinary = listOf(options).some(({ kind }) => kind === 'allow_always')
  if (!command || !explained || more || !isOrdinary) return undefined
  return { ...shellCall(command, explained[1], cwd), reason: explained[2] }
}

function mcp({ title, _meta }: Fields): Reading | undefined {
  const { server_name: server, tool_name: tool } = fieldsOf(fieldsOf(fieldsOf(_meta)['gemini-cli']).mcp)
  if (!textOf(server) || !textOf(tool)) return undefined
  return { tool: `mcp__${server}__${tool}`, input: {}, reason: textOf(title), lacksInput: true }
}

/** Through an editor it sends no call's input. */
export const geminiInEditor: ClientAdapter['acp'] = {
  name: 'gemini-cli',
  args: ['--acp'],
  readCall: (call, request, cwd) => (call.kind === 'execute' ? shell(call, request, cwd) : mcp(call)),
}
