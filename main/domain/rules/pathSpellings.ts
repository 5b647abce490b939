// The agent may be on another system than the host, so its paths themselves say which system's rules apply.
import { type PlatformPath, posix, win32 } from 'node:path'

export const isWindowsPath = (path: string): boolean => /^([a-z]:[\\/]|\\\\)/i.test(path)

/** The functions for paths of the system that this absolute path is on. */
export const pathsLike = (path: string): PlatformPath => (isWindowsPath(path) ? win32 : posix)

/** Where these lead unless they were moved, from the home folder. */
const FOLDER_VARIABLES = new Map([
  ['HOME', ''],
  ['USERPROFILE', ''],
  ['HOMEPATH', ''],
  ['APPDATA', '\\AppData\\Roaming'],
  ['LOCALAPPDATA', '\\AppData\\Local'],
])
const LEADING_VARIABLE = /^(?:\$\{?(?:env:)?|%)(\w+)[}%]?(?=$|[/\\])/i
/** Git Bash's `/c`, and Claude Code's `//c`. */
const BASH_DRIVE = /^\/{1,2}([a-z])(?:\/|$)/i
/** A drive as Cygwin and WSL have it, or as a share of this computer. */
const OTHER_DRIVE = /^\\(?:cygdrive|mnt|proc\\cygdrive)\\([a-z])(?:\\|$)|^\\\\[^\\]+\\([a-z])\$(?:\\|$)/i

function fromVariable(path: string, home: string): string[] {
  const [variable = '', name = ''] = LEADING_VARIABLE.exec(path) ?? []
  const folder = FOLDER_VARIABLES.get(name.toUpperCase())
  return folder === undefined ? [] : [home + folder + path.slice(variable.length)]
}

/** Windows takes `.env.`, `.env ` and `.env::$DATA` for `.env`. */
const withPlainNames = (path: string): string =>
  path
    .split('\\')
    .map((name, index) => (index === 0 ? name : (/^[^:]*[^:. ]/.exec(name)?.[0] ?? name)))
    .join('\\')

function onWindows(given: string, folder: string, home: string): string[] {
  const path = given
    .replace(BASH_DRIVE, '$1:\\')
    .replaceAll('/', '\\')
    .replace(/^\\[\\?][?.]\\(UNC\\)?/i, (_, share) => (share ? '\\\\' : ''))
  const onDrive = path.replace(OTHER_DRIVE, '$1$2:\\')
  return [path, ...(onDrive === path ? [] : [onDrive]), ...fromVariable(path, home)].map((one) => {
    // `C:name` starts in the current folder of that drive.
    const [, drive = '', rest = one] = /^([a-z]:)(?!\\)(.*)/is.exec(one) ?? []
    const start = folder.toLowerCase().startsWith(drive.toLowerCase()) ? folder : `${drive}\\`
    const whole = /^\\(?!\\)/.test(rest) ? win32.parse(start).root + rest.slice(1) : rest
    return withPlainNames(win32.isAbsolute(whole) ? whole : `${start}\\${whole}`)
  })
}

/** macOS shows all of a person's files a second time here, with no link that could be followed. */
const MAC_DATA_VOLUME = /^\/System\/Volumes\/Data(?=\/)/i

/** The absolute paths that `path` may mean in `folder`. The likeliest is first, and each `..` is still there. */
export function wholePaths(path: string, folder: string, home: string): string[] {
  const given = path.replace(/^~(?=$|[/\\])/, () => home)
  if (isWindowsPath(folder)) return onWindows(given, folder, home)
  const whole = given.startsWith('/') ? given : `${folder}/${given}`
  return MAC_DATA_VOLUME.test(whole) ? [whole, whole.replace(MAC_DATA_VOLUME, '')] : [whole]
}

/** A rule's pattern as Claude Code writes it on Windows: `//c/Users/**` for `C:\Users\**`. */
export function windowsPattern(pattern: string, home: string): string {
  const [whole = pattern] = fromVariable(pattern, home)
  return (
    whole
      // The brackets of `app/\[id\]` stay escaped.
      .replace(/\\\[[^\\\]]*\\\]|\\/g, (text) => (text === '\\' ? '/' : text))
      .replace(/^(?:\/\/)?([a-z]):(?:\/+|$)/i, '//$1/')
  )
}

/** How a pattern names the drive or share that a path is on: `//c` or `//server/share`. Elsewhere `/`. */
export function rootInPattern(path: string): string {
  if (!isWindowsPath(path)) return '/'
  const steps = win32
    .parse(path)
    .root.toLowerCase()
    .split(/[:\\/]/)
  return `//${steps.filter(Boolean).join('/')}`
}
