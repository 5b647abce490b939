// macOS and Windows have no /proc. They tell of a process only through another program, so ask sparingly.
import { readlinkSync } from 'node:fs'
import { MINUTE } from '../../../shared/duration'
import { attempt } from '../attempt'
import { type Process, processInProc } from './processes'

/** Gives what a program of the system printed. */
type Ask = (program: string, args: string[]) => string

// An import would add to the start of every hook.
const askProgram: Ask = (program, args) =>
  process
    .getBuiltinModule('node:child_process')
    .execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', timeout: 5000, windowsHide: true })

export const PS_COLUMNS: string[] = ['-o', 'pid=,ppid=,tty=,args=']

export function readPsLine(line: string): Process {
  const [pid, parent, tty = '?', ...args] = line.trim().split(/\s+/)
  return { pid: Number(pid), parent: Number(parent), tty: /^\?/.test(tty) ? undefined : `/dev/${tty}`, args }
}

/** A hook on Windows is always started through one shell or two, which this looks past. */
const beyondShells = (pid: number): string =>
  `$id = ${pid}; foreach ($step in 1..4) { $p = Get-CimInstance Win32_Process -Filter ('ProcessId=' + $id);` +
  " if ($p.Name -notmatch '^(cmd|pwsh|powershell|bash)[.]exe$') { break }; $id = $p.ParentProcessId };" +
  " $p.ProcessId, $p.ParentProcessId, '?', $p.CommandLine -join ' '"

/** A live process, with its terminal and its command line. */
export function describeProcess(
  pid: number,
  system: NodeJS.Platform = process.platform,
  ask: Ask = askProgram,
): Process | undefined {
  if (system === 'linux') return processInProc(pid)
  const powerShell = `${process.env.SystemRoot}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`
  const line = attempt(() =>
    system === 'win32'
      ? ask(powerShell, ['-NoProfile', '-NonInteractive', '-Command', beyondShells(pid)])
      : ask('/bin/ps', ['-ww', ...PS_COLUMNS, '-p', String(pid)]),
  )
  const found = readPsLine(line ?? '')
  return found.pid > 0 ? found : undefined
}

const inputTerminal = (pid: number): string | undefined =>
  attempt(() => /^\/dev\/(pts|tty).*/.exec(readlinkSync(`/proc/${pid}/fd/0`))?.[0])

const knownTerminals = new Map<number, string | undefined>()

/** The terminal that a process runs in, such as `/dev/ttys003`. Windows has no such name. */
export function ttyOf(
  pid: number,
  system: NodeJS.Platform = process.platform,
  ask: Ask = askProgram,
): string | undefined {
  if (system !== 'darwin') return system === 'linux' ? inputTerminal(pid) : undefined
  if (!knownTerminals.has(pid)) {
    knownTerminals.set(pid, describeProcess(pid, system, ask)?.tty)
    // The number may pass to another process.
    setTimeout(() => knownTerminals.delete(pid), MINUTE).unref()
  }
  return knownTerminals.get(pid)
}
