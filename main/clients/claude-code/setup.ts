import { homedir } from 'node:os'
import { join, resolve, sep } from 'node:path'
import { type JsonPath, valueAt, withoutValue, withValue } from '../../platform/jsonEdit'
import { sessionRoot } from '../../platform/repository'
import type { ClientSetup, Target } from '../adapter'
import { DAY_IN_SECONDS, hookEntry, hooksFile } from '../setup/hookEntries'
import { isMcpCommand, mcpCommand } from '../setup/launcher'
import { skillFile } from '../setup/rulesFiles'
import { readSettings, type SettingsFile } from '../setup/settingsFile'
import { claudeFolder } from './folder'
import { eventsUnknownTo, installedVersion, takesArgs } from './version'

function mcpFile({ home, project }: Target): SettingsFile {
  // It names a project with forward slashes, also on Windows.
  const at: JsonPath = [
    ...(project ? ['projects', sessionRoot(project).replaceAll(sep, '/')] : []),
    'mcpServers',
    'sayso',
  ]
  return {
    path: resolve(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
    holds: 'the MCP server',
    add(text) {
      const json = text.trim() ? text : '{}\n'
      const entry = valueAt(json, at)
      if (isMcpCommand(entry, home)) return text
      return withValue(withoutValue(json, at, { prune: true }), at, {
        type: 'stdio',
        ...Object(entry),
        ...mcpCommand(home),
      })
    },
    remove: (text, keep) => (text.trim() ? withoutValue(text, at, { prune: true, keep }) : text),
  }
}

export async function setupFor(given: Target): Promise<ClientSetup> {
  const version = await installedVersion(given.client)
  const target: Target =
    version && !takesArgs(version) ? { ...given, client: { ...given.client, windowsShell: 'bash' } } : given
  const userFolder = claudeFolder()
  const folder = target.project ? join(target.project, '.claude') : userFolder
  // The entries hold paths of this machine, so a project gets them in the settings that are not shared.
  const path = join(folder, target.project ? 'settings.local.json' : 'settings.json')
  const endOfTurn = [
    hookEntry(target, 30),
    { ...hookEntry(target, DAY_IN_SECONDS, '--wake'), asyncRewake: true },
  ]
  const own = {
    PostToolUseFailure: [hookEntry(target, 30)],
    Stop: endOfTurn,
    StopFailure: endOfTurn,
    Notification: [hookEntry(target, 30)],
    Elicitation: [hookEntry(target, 30)],
    ElicitationResult: [hookEntry(target, 30)],
  }
  const unknown = version ? eventsUnknownTo(version) : []
  const hooks = hooksFile(path, target, own, unknown)
  const update = `Claude Code ${version} has no hook for ${unknown.join(', ')}, so Sayso will miss some of its waits. Update it, and run setup again.`
  return {
    userFolder,
    files: [hooks, mcpFile(target), skillFile(join(folder, 'skills', 'sayso', 'SKILL.md'))],
    readsAtStart: 'its MCP servers and skills',
    steps: unknown.length > 0 ? [update] : [],
    hasHooks: hooks.hasHooks,
    whyIgnored: hooks.whyIgnored,
    switchedOff() {
      const isOff = readSettings(path, (text) => valueAt(text, ['disableAllHooks'])) === true
      return isOff ? `\`disableAllHooks\` in ${path} turns all hooks off.` : undefined
    },
  }
}
