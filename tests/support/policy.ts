import { win32 } from 'node:path'
import { readToolCall as readCall } from '../../main/clients/readToolCall'
import { isHarmless, judge, propose, risksOf, splitCall } from '../../main/domain/rules'
import { requiredTools } from '../../main/domain/rules/rule'
import { realPath } from '../../main/platform/realPath'

const SCENE = {
  cwd: '/srv/app',
  root: '/srv/app',
  home: '/home/me',
  dataFolder: '/home/me/.local/share/sayso',
  realPath,
}

export const WINDOWS = {
  cwd: 'C:\\code\\app',
  root: 'C:\\code\\app',
  home: 'C:\\Users\\Zoë Lee',
  dataFolder: 'C:\\Users\\Zoë Lee\\AppData\\Roaming\\Sayso',
  realPath: win32.resolve,
}

export const readToolCall = (tool: string, input: unknown) =>
  splitCall({ tool, input }, readCall({ tool, input }))

/** The policy under rules written as in config.json. A bare string is a Bash command. */
export function under(lists: Record<string, string[]>, { required = '', ...where }: any = {}) {
  const rules: any = Object.entries(lists).flatMap(([list, all]) => all.map((rule) => ({ list, rule })))
  const policy = { rules, required: requiredTools(required) }
  const scene = { ...SCENE, ...where }
  const read = (tool: string, input?: unknown) =>
    input === undefined ? readToolCall('Bash', { command: tool }) : readToolCall(tool, input)
  const ruling = (tool: string, input?: unknown) => judge(read(tool, input), policy, scene)
  return {
    ruling,
    verdict: (tool: string, input?: unknown) => ruling(tool, input).verdict,
    isHarmless: (tool: string, input?: unknown) => isHarmless(read(tool, input), scene),
    proposal: (tool: string, input?: unknown) => propose(read(tool, input), policy, scene),
    risks: (tool: string, input?: unknown) => risksOf(read(tool, input), scene),
  }
}

/** A call in a file of cases is a Bash command, or a tool with its input. */
export const callOf = (call: any): [string, unknown?] =>
  typeof call === 'string' ? [call] : [call.tool, call.input]
