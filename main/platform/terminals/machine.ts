import { execFile } from 'node:child_process'
import { readdir, readFile } from 'node:fs/promises'
import { basename, delimiter } from 'node:path'
import { promisify } from 'node:util'
import { SECOND } from '../../../shared/duration'
import { PS_COLUMNS, readPsLine } from './askSystem'
import { type Process, processInProc } from './processes'
import { terminalVariables, type Variables } from './variables'

type Program = 'tmux' | 'zellij' | 'kitty' | 'wezterm' | 'osascript' | 'xdotool' | 'ps'

/** An app that was opened from the Dock has none of these on its PATH. */
const MAC_FOLDERS = [
  '/opt/homebrew/bin',
  '/usr/local/bin',
  '/Applications/kitty.app/Contents/MacOS',
  '/Applications/WezTerm.app/Contents/MacOS',
]
export const isMac: boolean = process.platform === 'darwin'

/** Runs a program from the host's own PATH, with no shell, and gives the lines that it printed. */
export async function run(program: Program, args: string[], env: Variables = {}): Promise<string[]> {
  const PATH = [process.env.PATH, ...(isMac ? MAC_FOLDERS : [])].join(delimiter)
  // The host may itself have been started in a pane, which tmux would take as the one that is meant.
  const { TMUX: _server, TMUX_PANE: _pane, ...inherited } = process.env
  const { stdout } = await promisify(execFile)(program, args, {
    env: { ...inherited, ...env, PATH },
    // The first time, macOS waits for the person to allow the script.
    timeout: (program === 'osascript' ? 30 : 4) * SECOND,
    maxBuffer: 16 * 1024 * 1024,
  })
  return stdout.split('\n').filter(Boolean)
}

export async function listProcesses(): Promise<Process[]> {
  if (process.platform === 'linux') {
    return (await readdir('/proc')).flatMap((pid) => (/^\d+$/.test(pid) && processInProc(Number(pid))) || [])
  }
  return (await run('ps', ['-Aww', ...PS_COLUMNS])).map(readPsLine)
}

/** The variables that a process started with. Another user's process shows none. */
export async function variablesOf({ pid }: Process): Promise<Variables> {
  const entries = await (isMac
    ? run('ps', ['-Eww', '-o', 'args=', '-p', String(pid)]).then((lines) =>
        lines.join(' ').split(/ (?=\w+=)/),
      )
    : readFile(`/proc/${pid}/environ`, 'utf8').then((text) => text.split('\0'))
  ).catch(() => [])
  return terminalVariables(Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2))))
}

export const programOf = (running: Process | undefined): string => basename(running?.args[0] ?? '')
