import { createHash } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import { isAbsolute, resolve } from 'node:path'
import type { Action } from '../../../shared/contract/card'
import { attempt } from '../../platform/attempt'
import { findProgram, programIn } from '../../platform/findProgram'
import { realPath } from '../../platform/realPath'
import { thisSystem } from '../../platform/system'

export type Pins = NonNullable<Action['pins']>

const LARGEST_PINNED_BYTES = 16 * 1024 * 1024

/** Inside a shell's command string: a path in a program's place, or a name that ends like a script's. */
const SCRIPT_NAMES =
  /(?<=(?:^|[;&|(\n]) ?)[\w.-]*\/[\w./-]+|(?<![\w./-])[\w./-]+\.(?:sh|bash|py|rb|pl|sql|[cm]?[jt]s)\b/g
const WINDOWS_SCRIPT_NAMES = /(?<![\w./\\-])(?:[a-z]:)?[\w./\\-]+\.(?:ps1|cmd|bat|py|sql|[cm]?[jt]s)\b/gi
/** `sh -c`, `cmd /c` and `powershell -Command`. */
const BEFORE_A_STRING = /^(-\w*c|\/[cC]|-[cC]ommand)$/

function pin(path: string): Pins {
  const found = attempt(() => statSync(path))
  // A pipe or a device, /dev/stdin among them, is the command's to read.
  if (!found?.isFile() || /^\/(dev|proc)\/(?!shm\/)/.test(path)) return []
  const content = found.size > LARGEST_PINNED_BYTES ? undefined : attempt(() => readFileSync(path))
  return [{ path, sha256: content ? createHash('sha256').update(content).digest('hex') : null }]
}

function scriptsIn(command: string, cwd: string): string[] {
  const inFolder = thisSystem.looksInCurrentFolder && programIn([cwd], command.split(' ')[0] ?? '')
  return [SCRIPT_NAMES, WINDOWS_SCRIPT_NAMES]
    .flatMap((names) => command.match(names) ?? [])
    .concat(inFolder || [])
}

/** The content of the files that a command names. A program that is found on the PATH is not among them. */
export function pinsOf([program = '', ...args]: string[], cwd: string): Pins {
  const names = args.flatMap((arg, index) => [
    arg,
    arg.replace(/^[\w-]+=@?|^@|^-\w/, ''),
    ...(BEFORE_A_STRING.test(args[index - 1] ?? '') ? scriptsIn(arg, cwd) : []),
  ])
  // On Windows `.\deploy` starts deploy.cmd.
  if (/[/\\]/.test(program)) names.unshift(program, findProgram(program, { cwd }) ?? program)
  // Not `resolve` alone, which would take `link/..` for the folder that holds the link.
  const paths = names.map((name) =>
    name.includes('/../') ? realPath(isAbsolute(name) ? name : `${cwd}/${name}`) : resolve(cwd, name),
  )
  return [...new Set(paths)].flatMap(pin)
}

/** The files that changed, appeared or went between two looks. */
export function changedPins(before: Pins, after: Pins): string[] {
  const differing = (these: Pins, those: Pins): string[] => {
    const known = new Map(those.map(({ path, sha256 }) => [path, sha256]))
    return these.filter(({ path, sha256 }) => known.get(path) !== sha256).map(({ path }) => path)
  }
  return [...new Set([...differing(before, after), ...differing(after, before)])]
}
