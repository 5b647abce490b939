import type { ClientAdapter } from '../adapter'

export const NOTE: string = 'Written by `sayso setup`. Run that again after moving Sayso.'

export type LauncherPaths = { script: string; node: string; home: string }

/** All that differs between systems in how a client starts Sayso. */
export interface LauncherKind {
  fileName: string
  /** The name of Node's program. */
  node: string
  text(paths: LauncherPaths): string
  /** The `script` and `node` that `text` wrote. */
  pathsIn(text: string): string[]
  /** A line that does nothing once the data folder is gone: a missing command would block every tool. */
  hookLine(launcher: string, words: string, client: ClientAdapter): string
  mcpCommand(launcher: string): { command: string; args: string[] }
}
