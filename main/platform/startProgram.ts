import {
  type ChildProcess,
  type ChildProcessWithoutNullStreams,
  type SpawnOptions,
  type SpawnOptionsWithoutStdio,
  spawn,
  spawnSync,
} from 'node:child_process'
import { resolve, win32 } from 'node:path'
import spawnOnWindows from 'cross-spawn'
import { findProgram } from './findProgram'

/** One of Windows' own programs, by a path that no file in the current folder can stand in for. */
export const windowsProgram = (name: string): string =>
  win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', name)

/** `spawn` for somebody else's program, which on Windows may be a `.cmd` file. Its arguments stay text. */
export function startProgram(
  program: string,
  args: string[],
  options?: SpawnOptionsWithoutStdio,
): ChildProcessWithoutNullStreams
export function startProgram(program: string, args: string[], options: SpawnOptions): ChildProcess
export function startProgram(program: string, args: string[], options: SpawnOptions = {}): ChildProcess {
  if (process.platform !== 'win32') return spawn(program, args, options)
  const file = findProgram(program, { cwd: options.cwd?.toString(), env: options.env })
  // A console program that is started with pipes would get a window of its own from the desktop app.
  const hidden = { windowsHide: options.stdio !== 'inherit', ...options }
  // Nothing lies under Node's own file, so this fails as a missing program does everywhere.
  return file ? spawnOnWindows(file, args, hidden) : spawn(resolve(process.execPath, 'missing'), hidden)
}

/** Windows has no signals, and ending a `.cmd` file there would leave the program that it started. */
export function endProgram(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return
  const onWindows = process.platform === 'win32'
  if (onWindows)
    spawnSync(windowsProgram('taskkill.exe'), ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true })
  child.kill(onWindows ? 'SIGKILL' : signal)
}
