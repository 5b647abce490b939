import { workdirOf } from '../../../shared/workdir'
import { everyPart, type Part, type Scene } from './part'
import { spellings } from './pathRule'
import { pathsLike, wholePaths } from './pathSpellings'
import { textOf, withHome } from './shell/word'
import type { SplitCall } from './splitCall'

export const MOST_FOLDERS = 16

/** Gives every path that a word of this call could mean, following links and each change of folder in it. */
export type Places = (shape: string, fromTop?: boolean) => string[]

/** The folders that a call moves to, as with `cd` or `git -C`. */
export function foldersEntered(parts: Part[]): string[] {
  return everyPart(parts).flatMap((part) => {
    if (part.kind !== 'command') return []
    const { program, arguments: all } = part.usage
    const named = all.filter(({ role }) => role === 'folder').map(({ word }) => word.shape)
    return program.movesShell && named.length === 0 ? ['\0~\0'] : named
  })
}

function placesOf(call: SplitCall, scene: Scene): Places {
  const expand = (shape: string): string => textOf(withHome({ raw: shape, shape }, scene.home))
  // Unlike a `cd`, which may fail or be skipped, a call's own folder is certain.
  const workdir = workdirOf(call) ?? ''
  const { isAbsolute, resolve } = pathsLike(scene.cwd)
  const entered = (from: string, target: string): string[] =>
    wholePaths(target, from, scene.home).map((path) => resolve(path))
  const [first = scene.cwd] = isAbsolute(workdir) ? wholePaths(workdir, scene.cwd, scene.home) : []
  const folders = [first]
  for (const target of foldersEntered(call.parts).map(expand))
    folders.push(...entered(first, target), ...entered(folders.at(-1) ?? first, target))
  const starts = [...new Set([first, ...folders.slice(-MOST_FOLDERS)])]
  const known = new Map<string, string[]>()
  return (shape, fromTop) => {
    if (fromTop) return spellings(expand(shape), scene.root, scene)
    const paths = known.get(shape) ?? starts.flatMap((folder) => spellings(expand(shape), folder, scene))
    known.set(shape, paths)
    return paths
  }
}

/** One call in its scene: all that judging a part of it needs. */
export interface CallContext {
  call: SplitCall
  scene: Scene
  places: Places
}

export function contextOf(call: SplitCall, given: Scene): CallContext {
  const real = new Map<string, string>()
  const realPath = (path: string): string => {
    const found = real.get(path) ?? given.realPath(path)
    real.set(path, found)
    return found
  }
  const scene = { ...given, realPath }
  return { call, scene, places: placesOf(call, scene) }
}
