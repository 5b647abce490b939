import { SECOND } from '../../../shared/duration'
import { runToEnd } from '../../platform/runToEnd'
import type { ClientAdapter } from '../adapter'
import { findClient } from '../findClient'

/**
 * The first version that is known to take each of the newer events. Before 2.1.101 one unknown event makes
 * Claude Code ignore the whole settings file. From then on it skips only that event.
 */
const TAKEN_SINCE: Record<string, string> = {
  PermissionRequest: '2.0.45',
  PostToolUseFailure: '2.1.17',
  Elicitation: '2.1.76',
  ElicitationResult: '2.1.76',
  StopFailure: '2.1.78',
  Interrupt: '2.1.101',
}

/** Gives nothing if it is not installed, or does not say. */
export async function installedVersion(client: ClientAdapter): Promise<string | undefined> {
  const program = findClient(client)
  if (!program) return undefined
  const ended = await runToEnd([program, '--version'], { limitMs: 10 * SECOND }).catch(() => undefined)
  return /\d+\.\d+\.\d+/.exec(ended?.stdout ?? '')?.[0]
}

const isBefore = (version: string, other: string): boolean =>
  version.localeCompare(other, 'en', { numeric: true }) < 0

/** An older one ignores a hook's `args`, so on Windows it gets a line for Git Bash. */
export const takesArgs = (version: string): boolean => !isBefore(version, '2.1.139')

export const eventsUnknownTo = (version: string): string[] =>
  Object.entries(TAKEN_SINCE)
    .filter(([, since]) => isBefore(version, since))
    .map(([event]) => event)
