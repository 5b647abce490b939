import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { toFailure } from '../../../shared/contract/errors'
import { warningsInWords } from '../../../shared/ruleWords'
import { inside } from '../../domain/rules/pathRule'
import { warningOn } from '../../domain/rules/warnings'
import { rulesInForce } from '../../domain/settings/rulesInForce'
import { listBackups } from '../../platform/backupFolder'
import { runBackupJob } from '../../platform/backupJob'
import { readHostFile } from '../../platform/dataFolder'
import { readSavedRules } from '../../platform/savedRulesFile'
import { readSettings } from '../../platform/settingsFile'
import { thisSystem } from '../../platform/system'
import { agentClient } from '../../sdk/connection/agentClient'
import { type Check, fault, fine } from './check'

const PRIVATE = { '': '700', 'host.json': '600', 'owner.json': '600' }

/** A real call with the agents' credential. It starts no host: that none runs is a finding. */
export async function hostChecks(home: string): Promise<Check[]> {
  const host = fine('Host', `It answers at ${process.env.SAYSO_URL || readHostFile(home)?.url}.`)
  try {
    const client = agentClient({ autostart: false })
    await client.call('list', { limit: 1 }, { patienceMs: 0 })
    return [host, fine('Credential', "The host accepts the agents' token.")]
  } catch (cause) {
    const { code, message, next } = toFailure(cause).error
    if (code === 'ERR_FORBIDDEN') return [host, fault('Credential', message, next)]
    const fix = code === 'ERR_NO_HOST' ? next : 'Quit Sayso, then run `sayso` to start it again.'
    return [fault('Host', message, fix)]
  }
}

/** It reads the files, so that it also finds what keeps a host from starting. */
export async function databaseChecks(home: string): Promise<Check[]> {
  if (process.env.SAYSO_URL || !existsSync(home)) return []
  const { loss } = await runBackupJob('examine', { home }).catch((cause) => ({
    loss: toFailure(cause).error,
  }))
  if (loss) return [fault('Database', loss.message, loss.next)]
  const [latest] = listBackups(home)
  const backup = latest
    ? `The latest backup is of ${new Date(latest.madeAt).toLocaleString()}.`
    : 'There is no backup yet.'
  return [fine('Database', `Nothing is missing. ${backup}`)]
}

export function folderChecks(home: string): Check[] {
  if (!thisSystem.hasFileModes) {
    const detail = `Other users may be able to read ${home}, since it is outside your own folder.`
    const fix = 'Move it there, or limit it to yourself under Properties, Security.'
    return [
      inside(homedir(), home)
        ? fine('Data folder', home)
        : { name: 'Data folder', state: 'note', detail, fix },
    ]
  }
  const checks = Object.entries(PRIVATE).flatMap(([name, mode]) => {
    const path = join(home, name)
    const isShared = ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0
    return isShared
      ? [fault('Data folder', `Other users can reach ${path}.`, `Run \`chmod ${mode} '${path}'\`.`)]
      : []
  })
  return checks.length > 0 ? checks : [fine('Data folder', home)]
}

/** A host reads every part of config.json. With none, only the rules are in use. */
export async function settingsChecks(home: string, hostAnswers: boolean): Promise<Check[]> {
  const { problems, warnings = [] } = hostAnswers
    ? await agentClient({ autostart: false }).call('settingsProblems', {})
    : rulesWithNoHost(home)
  return [
    ...problems.map((problem) =>
      fault('Settings', problem, 'Correct the file. Until then, the last good settings stay in force.'),
    ),
    ...warnings.map((detail): Check => ({ name: 'Rules', state: 'note', detail })),
  ]
}

function rulesWithNoHost(home: string): { problems: string[]; warnings: string[] } {
  const { rules, problem } = rulesInForce(readSettings(home), readSavedRules(home)?.rules ?? [])
  return {
    problems: problem ? [problem] : [],
    warnings: warningsInWords(rules.map((rule) => ({ ...rule, warning: warningOn(rule) }))),
  }
}
