import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { builtFile, packageRoot } from '../../platform/installation'
import { thisSystem } from '../../platform/system'
import type { ClientAdapter, Target } from '../adapter'
import type { LauncherKind } from './launcherKind'
import { readSettings, type SettingsFile } from './settingsFile'
import { shellLauncher } from './shellLauncher'
import { isWindowsHook, windowsLauncher } from './windowsLauncher'

// The clients' settings name only the launcher, so they stay the same, and stay trusted,
// when Sayso or Node moves. It lives in the data folder, which agents may not write to.

const kind: LauncherKind = thisSystem.usesPowerShell ? windowsLauncher : shellLauncher

export const launcherPath = (home: string): string => join(home, 'bin', kind.fileName)

function currentNode(): string {
  if (!process.versions.electron) return process.execPath
  // The desktop app cannot run as Node, and brings one with it.
  const bundled = join(packageRoot(), 'node_modules', 'node', 'bin', kind.node)
  return existsSync(bundled) ? bundled : ''
}

export function launcherFile(home: string): SettingsFile {
  return {
    path: launcherPath(home),
    holds: 'the launcher',
    mode: 0o700,
    add: () => kind.text({ script: builtFile('sayso'), node: currentNode(), home }),
    // Another client or project may still go through it.
    remove: (text) => text,
  }
}

/** The launcher's own file, or the paths written in it, that are no longer there. */
export function stalePaths(home: string): string[] {
  const path = launcherPath(home)
  return [path, ...readSettings(path, (text) => kind.pathsIn(text, home))].filter((each) => !existsSync(each))
}

export const hookCommand = ({ client, home }: Target, ...flags: string[]): string =>
  kind.hookLine(launcherPath(home), ['hook', client.id, ...flags].join(' '), client)

/** The fields of a hook's entry that say what to start. */
export function hookStart(target: Target, ...flags: string[]): { command: string; args?: string[] } {
  const { client, home } = target
  const program =
    client.windowsShell === 'none' && kind.hookProgram?.(launcherPath(home), ['hook', client.id, ...flags])
  return program || { command: hookCommand(target, ...flags) }
}

/** Only a line that `hookCommand` made for this client. One that the person wrote is theirs, even if it calls Sayso. */
export const isHookCommand = (command: unknown, { id }: ClientAdapter): boolean =>
  typeof command === 'string' &&
  (isWindowsHook(command, id) ||
    new RegExp(`^launcher=.*sayso-launcher.*" hook ${id}( --[\\w-]+)*$`).test(command))

export const mcpCommand = (home: string): { command: string; args: string[] } =>
  kind.mcpCommand(launcherPath(home))

export const proxyCommand = (home: string, agent: string[]): { command: string; args: string[] } =>
  kind.proxyCommand(launcherPath(home), agent)

export function isMcpCommand(entry: unknown, home: string): boolean {
  const { command, args } = Object(entry)
  return isDeepStrictEqual({ command, args }, mcpCommand(home))
}
