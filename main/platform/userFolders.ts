import { homedir } from 'node:os'
import { join } from 'node:path'

/** What `homedir()` gives a program that has this environment. */
export const userHome = (env: NodeJS.ProcessEnv, system: NodeJS.Platform = process.platform): string =>
  (system === 'win32' ? env.USERPROFILE : env.HOME) || homedir()

/** Where an editor keeps its settings. On macOS too that is in `~/.config`, and only Windows has the capital. */
export function editorFolder(
  name: string,
  env: NodeJS.ProcessEnv,
  system: NodeJS.Platform = process.platform,
): string {
  const home = userHome(env, system)
  if (system === 'win32') return join(env.APPDATA || join(home, 'AppData', 'Roaming'), name)
  return join((system !== 'darwin' && env.XDG_CONFIG_HOME) || join(home, '.config'), name.toLowerCase())
}

/** Where programs keep what they can make again. */
export function userCaches(env: NodeJS.ProcessEnv, system: NodeJS.Platform = process.platform): string {
  const home = userHome(env, system)
  if (system === 'darwin') return join(home, 'Library', 'Caches')
  return (system === 'win32' ? env.LOCALAPPDATA : env.XDG_CACHE_HOME) || join(home, '.cache')
}
