import { homedir } from 'node:os'
import type { Ruling } from '../../../shared/contract/gate'
import type { SentCall } from '../../../shared/toolCall'
import { readToolCall } from '../../clients/readToolCall'
import { judge, type Policy } from '../../domain/rules/judge'
import type { Scene } from '../../domain/rules/part'
import { requiredTools } from '../../domain/rules/rule'
import { type SplitCall, splitCall } from '../../domain/rules/splitCall'
import { dataFolder, saveIfPossible } from '../../platform/dataFolder'
import { realPath } from '../../platform/realPath'
import { findRepository, sessionRoot } from '../../platform/repository'
import {
  readSavedRules,
  SAVED_RULES_FILE,
  type SavedRules,
  settingsStamp,
} from '../../platform/savedRulesFile'
import { keptHostRules } from './remoteRules'

/** The saved rules, brought up to date if config.json has changed since. */
async function currentRules(home: string): Promise<SavedRules> {
  const saved = readSavedRules(home) ?? { rules: [], stamp: '' }
  const stamp = settingsStamp(home)
  if (stamp === saved.stamp) return saved
  const [{ readSettings }, { rulesInForce }] = await Promise.all([
    import('../../platform/settingsFile'),
    import('../../domain/settings/rulesInForce'),
  ])
  const current = { ...saved, rules: rulesInForce(readSettings(home), saved.rules).rules, stamp }
  // A rule that was added with no host running must outlast a later mistake too.
  saveIfPossible(home, SAVED_RULES_FILE, current)
  return current
}

/** The rules that hold with no host to ask. They can only stop a call: no allow rule counts here. */
export async function savedPolicy(cwd: string): Promise<Policy> {
  const saved = await currentRules(dataFolder())

  // Only the host knows which of two folders with one name is that Session, so here both are.
  const named = process.env.SAYSO_SESSION
  const place = `/${named || sessionRoot(cwd).replaceAll('\\', '/')}`.normalize().toLowerCase()
  const rules = saved.rules.filter(
    (rule) => rule.list !== 'allow' && (!rule.session || place.endsWith(`/${rule.session.toLowerCase()}`)),
  )
  const kept = keptHostRules(named || sessionRoot(cwd))
  const required = requiredTools(saved.requireTools, kept.requireTools, process.env.SAYSO_REQUIRE_TOOLS)
  return { rules: [...rules, ...kept.rules], required }
}

export async function savedRuling(use: SentCall & { cwd: string }): Promise<Ruling> {
  return rulingUnder(await savedPolicy(use.cwd), use)
}

/** A call on this machine, as the rules look at it. */
export function splitHere(use: SentCall & { cwd: string }): { call: SplitCall; scene: Scene } {
  const { cwd } = use
  const scene = {
    cwd,
    root: findRepository(cwd)?.worktree ?? cwd,
    home: homedir(),
    dataFolder: dataFolder(),
    realPath,
  }
  return { call: splitCall(use, readToolCall(use)), scene }
}

/** What these rules say about a call on this machine. */
export function rulingUnder(policy: Policy, use: SentCall & { cwd: string }): Ruling {
  const { call, scene } = splitHere(use)
  return judge(call, policy, scene)
}
