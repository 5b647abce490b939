import ignore, { type Ignore } from 'ignore'
import type { Scene } from './part'
import { isWindowsPath, pathsLike, rootInPattern, wholePaths, windowsPattern } from './pathSpellings'
import type { Rule } from './rule'

/** Matching a path costs the square of its depth. One past this has no spellings, and the guard holds it. */
const MOST_STEPS = 100

/** The path from a folder to something in it, with forward slashes; undefined for what lies outside. */
export function inside(folder: string, path: string): string | undefined {
  const { isAbsolute, relative, sep } = pathsLike(folder)
  const steps = relative(folder, path)
  const outside = steps === '..' || steps.startsWith(`..${sep}`) || isAbsolute(steps)
  return outside ? undefined : steps.replaceAll(sep, '/')
}

/** A path as it reads and where it leads. Programs differ on whether `link/..` follows the link first. */
export function spellings(path: string, folder: string, scene: Scene): string[] {
  const wholes = wholePaths(path, folder, scene.home)
  if (wholes.some((whole) => whole.split(/[/\\]/, MOST_STEPS + 1).length > MOST_STEPS)) return []
  const all = wholes.flatMap((whole) => {
    const tidy = pathsLike(folder).resolve(whole)
    return [tidy, scene.realPath(tidy), whole.includes('..') ? scene.realPath(whole) : tidy]
  })
  return [...new Set(all)]
}

interface Anchored {
  folders: string[]
  /** A gitignore pattern. */
  glob: string
}

const rootOf = (path: string): string => pathsLike(path).parse(path).root

export const inOneSpelling = (pattern: string, { cwd, home }: Scene): string =>
  isWindowsPath(cwd) ? windowsPattern(pattern, home) : pattern

/** A pattern that starts with `//` and names no drive or share starts at `root`. */
function fromRoot(pattern: string, root: string): Anchored {
  if (!isWindowsPath(root)) return { folders: [root], glob: pattern.slice(1) }
  const [, drive, rest = ''] = /^\/\/([a-z*])(\/.*|$)/is.exec(pattern) ?? []
  if (drive) return { folders: [drive === '*' ? root : `${drive}:\\`], glob: rest }
  const share = rootInPattern(root)
  return { folders: [root], glob: pattern.slice(fold(pattern).startsWith(`${share}/`) ? share.length : 1) }
}

function anchor(pattern: string, scene: Scene, root: string): Anchored {
  if (pattern.startsWith('//')) return fromRoot(pattern, root)
  if (/^~(\/|$)/.test(pattern)) return { folders: [scene.home], glob: pattern.slice(1) }
  if (pattern.startsWith('/')) return { folders: [scene.root], glob: pattern }
  const [dots = ''] = /^(\.\.?(\/|$))*/.exec(pattern) ?? []
  return {
    folders: [pathsLike(root).resolve(scene.cwd, dots)],
    glob: dots ? `/${pattern.slice(dots.length)}` : pattern,
  }
}

/** Moves a pattern's leading plain folders into its anchor, so that links among them can be followed. */
function deepen({ folders, glob }: Anchored): Anchored {
  const [lead = ''] = /^(\/[^/*?[\\]+)+(?=\/.)/.exec(glob) ?? []
  return {
    folders: folders.map((folder) => pathsLike(folder).resolve(folder, `.${lead}`)),
    glob: glob.slice(lead.length),
  }
}

/** One name can be spelled with an accent as one character or as two, and some disks take either. */
const fold = (path: string, ignorecase = true): string => (ignorecase ? path.toLowerCase() : path).normalize()

/** The longest text that a path must hold to fit a pattern. */
const longestText = (glob: string): string =>
  glob.split(/\[.*\]|\\.?|[*?/]/).reduce((longest, text) => (text.length > longest.length ? text : longest))

function matcher({ folders, glob }: Anchored, scene: Scene, ignorecase: boolean): (path: string) => boolean {
  const line = glob === '' || glob === '/' ? '**' : glob.normalize().replace(/^[!#]/, '\\$&')
  const needed = fold(longestText(glob), ignorecase)
  let patterns: Ignore | undefined
  let starts: string[] | undefined
  return (given) => {
    const path = fold(given, ignorecase)
    if (!path.includes(needed)) return false
    starts ??= [...new Set(folders.flatMap((folder) => [folder, scene.realPath(folder)]))]
    return starts.some((start) => {
      const from = fold(start, ignorecase)
      const steps = path.startsWith(from) ? inside(from, path) : undefined
      if (!steps) return false
      patterns ??= ignore({ ignorecase, allowRelativePaths: true }).add([line])
      return patterns.ignores(steps)
    })
  }
}

/** An allow rule must hold for the path and for wherever it leads. */
export function allowsPath(written: string, paths: string[], scene: Scene): boolean {
  const pattern = inOneSpelling(written, scene)
  const anchored = anchor(pattern, scene, rootOf(scene.cwd))
  // Outside the project a linked folder is the system's doing, as /tmp is on macOS. Inside, it may be the agent's.
  return paths.every(
    matcher(/^(\/\/|~)/.test(pattern) ? deepen(anchored) : anchored, scene, isWindowsPath(scene.cwd)),
  )
}

/** Any other rule holds if any spelling matches, in any letter case, from whichever folder the agent is in. */
function stopper(pattern: string, scene: Scene, root: string): (path: string) => boolean {
  const { basename, resolve } = pathsLike(root)
  const { folders, glob } = anchor(pattern, scene, root)
  const isRelative = !/^(\/|~\/|\.\.)/.test(pattern)
  if (isRelative) folders.push(scene.root)
  // People write /etc/passwd for //etc/passwd, and mean it.
  if (/^\/[^/*]+\/./.test(pattern)) folders.push(root)
  const anyDepth = /^[^/]+\/\*\*$/.test(glob) || /^\.\/[^/]+(\/\*\*)?$/.test(pattern)
  const matchers = [
    matcher({ folders, glob: anyDepth ? `**/${glob.replace(/^\//, '')}` : glob }, scene, true),
    matcher(deepen({ folders, glob: glob.replace(/^(?=[^/]+\/.)/, '/') }), scene, true),
  ]
  // Git Bash's /c/Users is C:\Users.
  if (isWindowsPath(root) && /^\/[a-z]\//i.test(pattern)) matchers.push(stopper(`/${pattern}`, scene, root))
  const byName = isRelative && /^(\*\*\/)?[^/]+$/.test(glob) ? matchers[0] : undefined
  return (path) =>
    matchers.some((fits) => fits(path)) || Boolean(byName?.(resolve(scene.cwd, basename(path))))
}

interface NeededText {
  pattern: string
  text: string
  hasFolders: boolean
}

const neededTexts = new WeakMap<Rule, NeededText>()

function neededText(rule: Rule, pattern: string): NeededText {
  const text = fold(longestText(pattern.replace(/^(~|\.\.?)(\/\.\.?)*(\/|$)/, '')))
  const needed = { pattern, text, hasFolders: /[^/*]\/./.test(pattern) }
  neededTexts.set(rule, needed)
  return needed
}

/**
 * Whether a rule stops one of these paths. Most paths are told apart by their text alone.
 * With `byName` that is final: the disk is not asked where the folders in the rule lead.
 */
export function stopsPath(rule: Rule, scene: Scene): (paths: string[], byName: boolean) => boolean {
  const pattern = inOneSpelling(rule.pattern ?? '', scene)
  const known = neededTexts.get(rule)
  const { text, hasFolders } = known?.pattern === pattern ? known : neededText(rule, pattern)
  // Windows has a root for each drive.
  const stoppers = new Map<string, (path: string) => boolean>()
  return (paths, byName) =>
    paths.some((path) => {
      if ((byName || !hasFolders) && !fold(path).includes(text)) return false
      const root = rootOf(path)
      const stops = stoppers.get(root) ?? stopper(pattern, scene, root)
      stoppers.set(root, stops)
      return stops(path)
    })
}
