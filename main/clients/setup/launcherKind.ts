import type { ClientAdapter } from '../adapter'

export const NOTE: string = 'Written by `sayso setup`. Run that again after moving Sayso.'

export type LauncherPaths = { script: string; node: string; home: string }

export type Command = { command: string; args: string[] }

/** All that differs between systems in how a client starts Sayso. */
export interface LauncherKind {
  fileName: string
  /** The name of Node's program. */
  node: string
  text(paths: LauncherPaths): string
  /** The `script` and `node` that `text` wrote. */
  pathsIn(text: string, home: string): string[]
  /** A line that does nothing once the data folder is gone: a missing command would block every tool. */
  hookLine(launcher: string, words: string, client: Pick<ClientAdapter, 'windowsShell'>): string
  /** The same for a client that has no shell to run a line. */
  hookProgram?(launcher: string, words: string[]): Command
  /** Runs an agent through `sayso acp`, or by itself if Sayso no longer answers. */
  proxyCommand(launcher: string, agent: string[]): Command
  mcpCommand(launcher: string): Command
}
