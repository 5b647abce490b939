import { type Fields, inputFields } from '../../../shared/json'
import type { SentCall, ToolCall } from '../../../shared/toolCall'
import { workdirOf } from '../../../shared/workdir'
import { doubt, editParts, filePart, type Part } from './part'
import { readPowerShell } from './powershell/readPowerShell'
import { ANY_DEPTH, globShapes } from './shell/globs'
import { quoteCommand } from './shell/quote'
import { readScript } from './shell/readScript'

/** A tool call, split into the parts that the rules, the guard and the risk notes look at one by one. */
export type SplitCall = ToolCall & {
  /** The tool's own name and input, which a rule may spell out. */
  name: string
  fields: Fields
  /** The command line, if it is a shell's. */
  script?: string
  parts: Part[]
}

export const isPowerShell = (call: ToolCall): boolean =>
  call.kind === 'shell' && call.dialect === 'powershell'

export function splitCall({ tool: name, input }: SentCall, call: ToolCall): SplitCall {
  const script = call.kind === 'shell' ? call.command : undefined
  const parts = partsOf(name, call)
  if (parts.length === 0)
    parts.push(doubt(name, `its input holds no ${script === undefined ? 'file' : 'command'}`))
  parts.unshift(...entering(workdirOf(call)))
  return { ...call, name, fields: inputFields(input), script, parts }
}

/** A command that is sent to another folder is judged as if it began with a `cd` there. */
const entering = (workdir: string | undefined): Part[] =>
  workdir ? readScript(quoteCommand(['cd', workdir])) : []

function partsOf(name: string, call: ToolCall): Part[] {
  if (call.kind === 'read') return call.paths.flatMap((path) => [filePart('read', path), ...expanded(path)])
  if (call.kind === 'search')
    return [call.glob, ...(call.moreGlobs ?? [])].flatMap((glob) => [
      filePart('read', glob),
      ...filtered({ ...call, glob }),
    ])
  if (call.kind === 'shell') return (isPowerShell(call) ? readPowerShell : readScript)(call.command)
  return call.kind === 'edit' ? editParts(call.files) : [{ kind: 'call', text: name }]
}

/** The files that a path stands for, if its tool takes patterns. */
function expanded(text: string): Part[] {
  const shapes = /[*?{]/.test(text) ? globShapes(text) : []
  return shapes.map((path) => ({ kind: 'file', text, path, access: 'read', implied: true }))
}

/** The files that a search picks by name. */
function filtered({ glob, only = [] }: Extract<ToolCall, { kind: 'search' }>): Part[] {
  const folder = glob.replace(/\/\*$/, '')
  return only
    .filter((name) => /^[^!]/.test(name) && /[^*/]/.test(name))
    .flatMap((name) =>
      globShapes(name).map((shape) => ({ text: name, path: `${folder}/${ANY_DEPTH}/${shape}` })),
    )
    .map((file) => ({ ...file, kind: 'file', access: 'read', implied: true, use: 'search' }))
}
