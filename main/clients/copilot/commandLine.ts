import type { Surroundings } from '../../platform/surroundings'
import { describeProcess } from '../../platform/terminals/askSystem'

/** Copilot names its process to no hook, so the hook's line does. */
export const PID_VARIABLE = 'SAYSO_COPILOT_PID'

const PROGRAM = /(^|\/)copilot[^/]*$|\/@github\/copilot|\/copilot\/pkg\//
/** These give it away under any other name, where a script above it might be taken for it. */
const OWN_FLAG = /^--(allow|deny)-(tool|url|all-tools)(=|$)/
/** Enough for a shell, a sandbox and a launcher in between. */
const MOST_STEPS_UP = 4

export interface CommandLine {
  args: string[]
  /** It is known to be Copilot's own. Otherwise it is that of whatever started the hook, or empty. */
  isOwn: boolean
}

export function commandLineOf({ env, ppid }: Surroundings): CommandLine {
  const nearest = describeProcess(Number(env[PID_VARIABLE]) || ppid)
  for (let above = nearest, step = 0; above && step < MOST_STEPS_UP; step++) {
    // Windows leaves the quotes in.
    const args = above.args.map((word) => word.replaceAll('"', ''))
    const isNamed = args.slice(0, 2).some((word) => PROGRAM.test(word.replaceAll('\\', '/')))
    if (isNamed || args.some((word) => OWN_FLAG.test(word))) return { args, isOwn: true }
    above = describeProcess(above.parent)
  }
  return { args: nearest?.args ?? [], isOwn: false }
}

export const hasFlag = ({ args }: CommandLine, ...flags: string[]): boolean =>
  args.some((word) => flags.some((flag) => word === flag || word.startsWith(`${flag}=`)))

/** All that is given to a flag, which may be repeated, and takes several words or a list with commas. */
export function valuesOf({ args }: CommandLine, flag: string): string[] {
  let isTaken = false
  const words = args.flatMap((word) => {
    if (!word.startsWith('-')) return isTaken ? word : []
    isTaken = word === flag || word.startsWith(`${flag}=`)
    return isTaken ? word.slice(flag.length + 1) : []
  })
  // macOS gives a command line as one text, so a value may have come apart at its spaces.
  return words.join(' ').match(/[^\s,()]+(\([^)]*\))?/g) ?? []
}

/** A program drives it, and answers its prompts by its own lights. */
export const isDriven = (line: CommandLine): boolean => hasFlag(line, '--server', '--headless')

/** It runs one prompt and ends. */
export const isScripted = (line: CommandLine): boolean => hasFlag(line, '-p', '--prompt')

export function isUnattended(env: NodeJS.ProcessEnv, ppid: number): boolean {
  const line = commandLineOf({ env, ppid })
  return isDriven(line) || isScripted(line)
}
