import { CMDLETS } from './cmdlets'
import { DEV_TOOLS } from './devTools'
import { FILE_TOOLS } from './fileTools'
import { GIT } from './git'
import { namesIn, type Program, type Table } from './program'
import { SHELL_TOOLS } from './shellTools'

/** The well-known programs. Rules, the preset, risk notes and proposals know a program only from here. */
const PROGRAMS: Table = { ...SHELL_TOOLS, ...FILE_TOOLS, ...DEV_TOOLS, ...CMDLETS, git: GIT }

const indexes = new WeakMap<Table, Map<string, Program>>()

export function lookUp(table: Table | undefined, name: string): Program | undefined {
  if (!table) return undefined
  const index =
    indexes.get(table) ??
    new Map(Object.entries(table).flatMap(([names, program]) => namesIn(names).map((one) => [one, program])))
  indexes.set(table, index)
  return index.get(name)
}

/** `python3.12` is `python`, and `mkfs.ext4` is `mkfs`. */
export const programNamed = (name: string): Program | undefined =>
  lookUp(PROGRAMS, name.replace(/(?<=^python)[\d.]+$|(?<=^mkfs)\..*/, ''))
