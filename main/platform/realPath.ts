import { lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { isAbsolute, join, parse, sep } from 'node:path'
import { attempt } from './attempt'

const MOST_LINKS = 40
const onWindows = sep === '\\'
const SEPARATORS = onWindows ? /[/\\]/ : '/'

/** Merely looking at a Windows share would send it the person's credentials, so no such path is opened. */
export const isShare = (path: string): boolean => /^[\\/]{2}/.test(path)

/** Windows also knows a long name by a short one, such as PROGRA~1. */
const withLongName = (path: string, step: string): string =>
  (onWindows && /~\d/.test(step) && attempt(() => realpathSync.native(path))) || path

/** Where an absolute path leads. Unlike `fs.realpath`, it also answers for a file that a write would create. */
export function realPath(path: string): string {
  let here = parse(path).root
  const steps = path.slice(here.length).split(SEPARATORS).reverse()
  let links = 0
  for (let step = steps.pop(); step !== undefined; step = steps.pop()) {
    const next = join(here, step)
    const mayFollow = links < MOST_LINKS && !(onWindows && isShare(next))
    const found = mayFollow ? attempt(() => lstatSync(next, { throwIfNoEntry: false })) : undefined
    if (mayFollow && !found && !steps.includes('..')) return join(next, ...steps.reverse())
    const target = found?.isSymbolicLink() && attempt(() => readlinkSync(next))
    if (!target) {
      here = found ? withLongName(next, step) : next
      continue
    }
    links++
    const { root } = parse(target)
    if (isAbsolute(target)) here = root
    steps.push(...target.slice(root.length).split(SEPARATORS).reverse())
  }
  return here
}
