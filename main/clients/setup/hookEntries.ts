import { isDeepStrictEqual } from 'node:util'
import { listOf } from '../../../shared/json'
import { firstLooseLine, type JsonPath, valueAt, withoutValue, withValue } from '../../platform/jsonEdit'
import type { ClientAdapter, ClientSetup, Target } from '../adapter'
import { hookStart, isHookCommand } from './launcher'
import { readSettings, type SettingsFile } from './settingsFile'

export const DAY_IN_SECONDS: number = 86_400

export function hookEntry(target: Target, timeout: number, ...flags: string[]): object {
  return { type: 'command', ...hookStart(target, ...flags), timeout }
}

/** The entries for the events that `commonHooks.ts` reads. */
const commonHookEntries = (target: Target): Record<string, object[]> => ({
  SessionStart: [hookEntry(target, 30)],
  UserPromptSubmit: [hookEntry(target, 30)],
  // Without onFailure, a client runs the tool when this hook crashes or times out.
  PreToolUse: [{ ...hookEntry(target, DAY_IN_SECONDS), onFailure: 'block' }],
  PermissionRequest: [hookEntry(target, DAY_IN_SECONDS)],
  PostToolUse: [hookEntry(target, 30)],
  Stop: [hookEntry(target, 30)],
  SubagentStop: [hookEntry(target, 30)],
  // Not every client allows these two more than three seconds.
  Interrupt: [hookEntry(target, 3)],
  SessionEnd: [hookEntry(target, 3)],
})

type HooksFile = SettingsFile & Required<Pick<ClientSetup, 'hasHooks' | 'whyIgnored'>>

interface Installed {
  event: string
  group: number
  index: number
  entry: unknown
  /** What to remove: the whole group, when Sayso's entry is alone in it. */
  path: JsonPath
}

/** Sayso's own entries in a settings file, in the file's order. */
export function installedHooks(text: string, client: ClientAdapter): Installed[] {
  const events = text.trim() ? Object.entries(valueAt(text, ['hooks']) ?? {}) : []
  return events.flatMap(([event, groups]) =>
    listOf(groups).flatMap((matcher, group) =>
      listOf(matcher.hooks).flatMap((entry, index, entries) => {
        const path = ['hooks', event, group, ...(entries.length > 1 ? ['hooks', index] : [])]
        const line = [entry.command, entry.args ?? []].flat().join(' ')
        return isHookCommand(line, client) ? [{ event, group, index, entry, path }] : []
      }),
    ),
  )
}

/**
 * A client's hooks file, with what setup asks about it. `own` adds to the common entries, or replaces some.
 * The events in `without` are left out.
 */
export function hooksFile(
  path: string,
  target: Target,
  own: Record<string, object[]> = {},
  without: string[] = [],
): HooksFile {
  const wanted = { ...commonHookEntries(target), ...own }
  for (const event of without) delete wanted[event]
  return hookGroups(path, target, wanted)
}

/** A hooks file of the common shape, with just these entries for each event. */
export function hookGroups(path: string, { client }: Target, wanted: Record<string, object[]>): HooksFile {
  function remove(text: string, keep?: JsonPath[]): string {
    const last = installedHooks(text, client).at(-1)
    return last ? remove(withoutValue(text, last.path, { prune: true, keep }), keep) : text
  }

  function add(text: string): string {
    const found: Record<string, unknown[]> = {}
    for (const { event, entry } of installedHooks(text, client))
      found[event] = [...(found[event] ?? []), entry]
    if (isDeepStrictEqual(found, wanted)) return text
    // Sayso's go last: a client may remember which hooks are trusted by their position.
    return Object.entries(wanted).reduce(
      (edited, [event, hooks]) => withValue(edited, ['hooks', event, -1], { hooks }),
      remove(text.trim() ? text : '{}\n'),
    )
  }

  /** Setup keeps comments, but these clients take plain JSON only, and skip the whole of any other file. */
  function whyIgnored(): string | undefined {
    // The line is counted with the hooks in, since that is the file in which the person will look for it.
    const line = readSettings(path, (text) => firstLooseLine(add(text)))
    if (!line) return undefined
    return `${path}, line ${line}: ${client.title} ignores this whole file while it has a comment or a trailing comma.`
  }

  const hasHooks = (): boolean => readSettings(path, (text) => installedHooks(text, client)).length > 0
  return { path, holds: 'the hooks', add, remove, hasHooks, whyIgnored }
}
