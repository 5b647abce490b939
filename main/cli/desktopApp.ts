import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../../shared/contract/errors'
import { hasDisplay, provideElectron, SANDBOX_FLAGS } from '../platform/electronRuntime'
import { withoutPersonToken } from '../platform/environment'
import { packageRoot } from '../platform/installation'
import type { Output } from './command'

export type Launch =
  /** `closed` resolves to the app's exit code. */
  { opened: true; closed: Promise<number>; close(): void } | { opened: false; reason: string }

const LOG_LINES_SHOWN = 3

/**
 * Starts the desktop app on a data folder, or brings forward the one that runs there.
 * A `detached` app outlives this command and its terminal.
 */
export async function openApp(home: string, output: Output, detached = false): Promise<Launch> {
  if (!hasDisplay()) return { opened: false, reason: 'There is no display.' }
  const electron = provideElectron(packageRoot(), output.note)
  if (!electron) return { opened: false, reason: 'Electron is not installed, and could not be fetched.' }

  const log = join(home, 'desktop.log')
  try {
    const app = spawnApp(electron, home, log, detached)
    const closed = once(app, 'exit').then(([code]) => code ?? 1)
    // A second app for the same folder shows the first one's window, and exits with 0.
    if (await Promise.race([saysOpen(app), closed.then((code) => code === 0)])) {
      if (detached) app.unref()
      return { opened: true, closed, close: () => app.kill() }
    }
    const lastWords = readFileSync(log, 'utf8').trim().split('\n').slice(-LOG_LINES_SHOWN).join('\n')
    return { opened: false, reason: `The desktop app did not start:\n${lastWords}` }
  } catch (cause) {
    return { opened: false, reason: `The desktop app did not start: ${messageOf(cause)}` }
  }
}

function spawnApp(electron: string, home: string, log: string, detached: boolean): ChildProcess {
  // An editor's terminal may set ELECTRON_RUN_AS_NODE, which would start no app at all.
  const env = withoutPersonToken({ ELECTRON_RUN_AS_NODE: undefined, SAYSO_HOME: home })
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const errors = openSync(log, 'w', 0o600)
  try {
    return spawn(electron, [packageRoot(), ...SANDBOX_FLAGS], {
      cwd: home,
      env,
      detached,
      stdio: ['ignore', 'pipe', errors],
    })
  } finally {
    closeSync(errors)
  }
}

function saysOpen({ stdout }: ChildProcess): Promise<true> {
  return new Promise((resolve) => {
    stdout?.on('data', (words: Buffer) => {
      if (!words.includes('Sayso is open.')) return
      stdout.destroy()
      resolve(true)
    })
  })
}
