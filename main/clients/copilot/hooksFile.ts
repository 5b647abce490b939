import { isDeepStrictEqual } from 'node:util'
import { type Fields, fieldsOf, listOf } from '../../../shared/json'
import { firstLooseLine, type JsonPath, valueAt, withoutValue, withValue } from '../../platform/jsonEdit'
import { thisSystem } from '../../platform/system'
import type { ClientSetup, Target } from '../adapter'
import { DAY_IN_SECONDS } from '../setup/hookEntries'
import { hookCommand, isHookCommand } from '../setup/launcher'
import { readSettings, type SettingsFile } from '../setup/settingsFile'
import { PID_VARIABLE } from './commandLine'

// Copilot refuses a tool when its hook fails or prints what is not JSON, so the line lets neither through.
const [SHELL, BEFORE, AFTER] = thisSystem.usesPowerShell
  ? ['powershell', '', '; exit 0']
  : [
      'bash',
      `export ${PID_VARIABLE}=$PPID; reply=$(`,
      `) && case $reply in '{"'*'}') printf '%s\\n' "$reply";; esac; exit 0`,
    ]

function entriesFor(target: Target): Record<string, Fields[]> {
  const entry = (timeoutSec: number, ...flags: string[]): Fields => ({
    type: 'command',
    [SHELL]: BEFORE + hookCommand(target, ...flags) + AFTER,
    timeoutSec,
  })
  return {
    sessionStart: [entry(30)],
    userPromptSubmitted: [entry(30)],
    preToolUse: [entry(DAY_IN_SECONDS)],
    permissionRequest: [entry(DAY_IN_SECONDS)],
    postToolUse: [entry(30)],
    postToolUseFailure: [entry(30)],
    // This is the only hook that it does not wait for, and so the only one that can stay to wake it.
    notification: [entry(30), entry(DAY_IN_SECONDS, '--wake')],
    agentStop: [entry(30)],
    sessionEnd: [entry(3)],
  }
}

/** Sayso's entries in a file of hooks, or among the settings of a project. */
export function hooksFile(
  path: string,
  target: Target,
): SettingsFile & Required<Pick<ClientSetup, 'hasHooks' | 'whyIgnored'>> {
  const wanted = entriesFor(target)
  const isOwn = ({ [SHELL]: line }: Fields): boolean =>
    typeof line === 'string' &&
    line.startsWith(BEFORE) &&
    line.endsWith(AFTER) &&
    isHookCommand(line.slice(BEFORE.length, -AFTER.length), target.client)

  const eventsIn = (text: string): [string, unknown][] =>
    Object.entries(fieldsOf(text.trim() ? valueAt(text, ['hooks']) : undefined))

  const placesIn = (text: string): JsonPath[] =>
    eventsIn(text).flatMap(([event, entries]) =>
      [entries].flat().flatMap((entry, at) => (isOwn(fieldsOf(entry)) ? [['hooks', event, at]] : [])),
    )

  const remove = (text: string, keep?: JsonPath[]): string =>
    placesIn(text).reduceRight((rest, place) => withoutValue(rest, place, { prune: true, keep }), text)

  function add(text: string): string {
    const own = eventsIn(text).map(([event, entries]) => [event, listOf(entries).filter(isOwn)] as const)
    if (isDeepStrictEqual(Object.fromEntries(own.filter(([, entries]) => entries.length > 0)), wanted))
      return text
    return Object.entries(wanted)
      .flatMap(([event, entries]) => entries.map((entry) => ({ event, entry })))
      .reduce(
        (edited, { event, entry }) => withValue(edited, ['hooks', event, -1], entry),
        remove(text.trim() ? text : '{}\n'),
      )
  }

  function whyIgnored(): string | undefined {
    const line = readSettings(path, (text) => firstLooseLine(add(text)))
    if (!line) return undefined
    return `${path}, line ${line}: ${target.client.title} ignores this whole file while it has a comment or a trailing comma.`
  }

  const hasHooks = (): boolean => readSettings(path, placesIn).length > 0
  return { path, holds: 'the hooks', add, remove, hasHooks, whyIgnored }
}
