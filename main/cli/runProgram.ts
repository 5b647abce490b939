import type { ChildProcess, SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import { isatty } from 'node:tty'
import { withoutPersonToken } from '../platform/environment'
import { endProgram, startProgram } from '../platform/startProgram'

const SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'] as const

/** Starts a program that gets this process's signals. `ended` rejects if it cannot start. */
export function standIn(
  [program = '', ...args]: string[],
  options: SpawnOptions,
): { child: ChildProcess; ended: Promise<{ code: number; signal?: NodeJS.Signals }> } {
  // A terminal sends Ctrl+C to the program itself, and many take a second one as "abort now".
  const isFromKeyboard = (signal: string): boolean =>
    (signal === 'SIGINT' || signal === 'SIGQUIT') && isatty(0)
  const forward = (signal: NodeJS.Signals): void => void (isFromKeyboard(signal) || endProgram(child, signal))
  for (const signal of SIGNALS) process.on(signal, forward)
  const child = startProgram(program, args, options)
  const ended = once(child, 'exit')
    .finally(() => {
      for (const name of SIGNALS) process.off(name, forward)
    })
    .then(([code, signal]: (number | NodeJS.Signals | null)[]) =>
      typeof signal === 'string' ? { code: 128 + constants.signals[signal], signal } : { code: Number(code) },
    )
  return { child, ended }
}

/** Runs a program as if it stood in this process's place, and resolves to its exit code. Rejects if it cannot start. */
export async function runProgram(words: string[], onStart?: () => Promise<void>): Promise<number> {
  const { child, ended } = standIn(words, { env: withoutPersonToken(), stdio: 'inherit' })
  const told = child.pid === undefined ? undefined : onStart?.()
  const { code, signal } = await ended
  await told
  // A shell leaves its loop only if what it ran died of the interrupt.
  if (signal === 'SIGINT') process.kill(process.pid, signal)
  return code
}
