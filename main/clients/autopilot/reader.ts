import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename } from 'node:path'
import { SaysoError } from '../../../shared/contract/errors'
import { MINUTE } from '../../../shared/duration'
import { shorten } from '../../../shared/text'
import { withoutPersonToken } from '../../platform/environment'
import { type Ended, runToEnd } from '../../platform/runToEnd'
import { findClient } from '../findClient'
import { CLIENTS } from '../list'

const TIME_LIMIT_MS = 5 * MINUTE

/** The command line of the person's own client. */
export function ownClient(): string[] {
  const readers = CLIENTS.filter(({ program }) => program.readOnlyArgs)
  for (const client of readers) {
    const path = findClient(client)
    if (path) return [path, ...(client.program.readOnlyArgs?.split(' ') ?? [])]
  }
  const names = readers.map(({ program }) => `\`${program.name}\``).join(' nor ')
  throw new SaysoError(
    'ERR_NOT_FOUND',
    `Autopilot found neither ${names}, on the PATH or where they are usually installed.`,
    'Install one, or name a command that reads a prompt on stdin: `sayso autopilot -- CMD`.',
  )
}

interface Reading {
  prompt: string
  folder: string | undefined
  env: Record<string, string>
  signal: AbortSignal
}

function whyFailed({ code, signal, cut, stdout, stderr }: Ended): string {
  const printed = stderr.trim() || stdout.trim()
  if (cut) return `${cut}.`
  if (printed) return `failed: ${printed.split('\n').slice(-5).join('\n')}`
  return signal ? `was ended by ${signal}.` : `failed with exit code ${code}.`
}

/** Resolves to what the command printed. */
export async function runReader(argv: string[], { prompt, folder, env, signal }: Reading): Promise<string> {
  const failure = (why: string): Error => new Error(`${basename(argv[0] ?? '')} ${shorten(why, 1000)}`)
  const ended = await runToEnd(argv, {
    input: prompt,
    cwd: folder && existsSync(folder) ? folder : homedir(),
    env: withoutPersonToken(env),
    signal,
    limitMs: TIME_LIMIT_MS,
  }).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw failure(code === 'ENOENT' ? 'was not found.' : `could not be started (${code ?? message}).`)
  })
  if (ended.code !== 0 || ended.cut) throw failure(whyFailed(ended))
  return ended.stdout.trim()
}
