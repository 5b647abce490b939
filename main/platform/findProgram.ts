import { accessSync, constants, readdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { attempt } from './attempt'
import { foldersOnPath } from './environment'

/** What Windows can start. npm puts a script for Git Bash, with no ending, beside each `.cmd`. */
const WINDOWS_ENDINGS = ['.com', '.exe', '.bat', '.cmd']

/** All that macOS gives an app which was not started from a shell. */
const FINDER_PATH = '/usr/bin:/bin:/usr/sbin:/sbin'

const IN_HOME = ['.local/bin', '.bun/bin']
const IN_UNIX_HOME = [
  '.npm-global/bin',
  '.volta/bin',
  '.local/share/fnm/aliases/default/bin',
  '.local/share/mise/shims',
  '.asdf/shims',
]
const IN_WINDOWS_HOME = [
  'AppData/Roaming/npm',
  'AppData/Local/pnpm',
  'AppData/Local/Volta/bin',
  'AppData/Local/Microsoft/WinGet/Links',
  'scoop/shims',
]

function isProgram(path: string): boolean {
  const check = (): boolean => {
    accessSync(path, constants.X_OK)
    // An app from the Microsoft Store, such as `winget`, is a link that `stat` cannot follow.
    return attempt(() => statSync(path).isFile()) ?? true
  }
  return attempt(check) === true
}

/** The first program of that name in these folders. */
export function programIn(
  folders: string[],
  name: string,
  system: NodeJS.Platform = process.platform,
): string | undefined {
  const isWhole = system !== 'win32' || WINDOWS_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending))
  const files = isWhole ? [name] : WINDOWS_ENDINGS.map((ending) => name + ending)
  return folders.flatMap((folder) => files.map((file) => resolve(folder, file))).find(isProgram)
}

/** The file that a command's first word means. Windows itself would first try the current folder, which an agent can write to. */
export function findProgram(
  name: string,
  { cwd = '.', env = process.env }: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
  system: NodeJS.Platform = process.platform,
): string | undefined {
  const folders = /[/\\]/.test(name) ? [cwd] : foldersOnPath(env, system).map((one) => resolve(cwd, one))
  return programIn(folders, name, system)
}

function nvmFolders(home: string): string[] {
  const versions = join(home, '.nvm', 'versions', 'node')
  return (attempt(() => readdirSync(versions)) ?? [])
    .sort((one, other) => other.localeCompare(one, 'en', { numeric: true }))
    .map((version) => join(versions, version, 'bin'))
}

/** Where installers put programs. An app that was started from an icon lacks the PATH of the shell. */
export function installFolders(
  home: string,
  env: NodeJS.ProcessEnv,
  system: NodeJS.Platform = process.platform,
): string[] {
  const inHome = [...IN_HOME, ...(system === 'win32' ? IN_WINDOWS_HOME : IN_UNIX_HOME)]
  return [
    ...inHome.map((folder) => join(home, folder)),
    ...nvmFolders(home),
    ...(env.PATH === FINDER_PATH ? ['/opt/homebrew/bin', '/usr/local/bin'] : []),
  ]
}
