import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MINUTE } from '../../../shared/duration'
import { attempt } from '../../platform/attempt'
import { type JsonPath, valueAt, withoutValue, withRootObject, withValue } from '../../platform/jsonEdit'
import type { ClientSetup, Target } from '../adapter'
import { isMcpCommand, mcpCommand } from '../setup/launcher'
import { skillFile } from '../setup/rulesFiles'
import { readSettings, type SettingsFile } from '../setup/settingsFile'
import { copilotFolder } from './folder'
import { hooksFile } from './hooksFile'

const SERVER: JsonPath = ['mcpServers', 'sayso']
const TRUST_PROJECT =
  'Copilot CLI reads these files only in a folder that you trust. They hold paths of this machine, so keep them out of your commits.'

function mcpFile(path: string, home: string): SettingsFile {
  /** A project's file may also list its servers bare. */
  function placeIn(text: string): JsonPath {
    const members = Object.values(Object(valueAt(text, [])))
    const isBare = members.some((member) => Object(member).command || Object(member).url)
    return isBare && !valueAt(text, ['mcpServers']) ? ['sayso'] : SERVER
  }
  return {
    path,
    holds: 'the MCP server',
    add(text) {
      const json = withRootObject(text)
      const at = placeIn(json)
      const entry = valueAt(json, at)
      if (isMcpCommand(entry, home)) return text
      const server = { tools: ['*'], timeout: 5 * MINUTE, ...Object(entry), ...mcpCommand(home) }
      return withValue(withoutValue(json, at, { prune: true }), at, server)
    },
    remove: (text, keep) => (text.trim() ? withoutValue(text, placeIn(text), { prune: true, keep }) : text),
  }
}

/** It reads `.github/mcp.json` only where there is no `.mcp.json`, which other clients read too. */
function projectMcpFiles(project: string, home: string): SettingsFile[] {
  const shared = mcpFile(join(project, '.mcp.json'), home)
  const own = mcpFile(join(project, '.github', 'mcp.json'), home)
  const isShared = (): boolean => existsSync(shared.path)
  return [
    { ...shared, add: (text) => (isShared() ? shared.add(text) : text) },
    { ...own, add: (text) => (isShared() ? text : own.add(text)) },
  ]
}

export function setupFor(target: Target): ClientSetup {
  const { home, project } = target
  const userFolder = copilotFolder(process.env)
  const folder = project ? join(project, '.github') : userFolder
  // Hooks in a project's `.github/hooks` would be committed, and run on GitHub's machines too.
  const hooks = hooksFile(join(folder, project ? 'copilot/settings.local.json' : 'hooks/sayso.json'), target)
  const mcp = project ? projectMcpFiles(project, home) : [mcpFile(join(folder, 'mcp-config.json'), home)]
  const settings = [
    hooks.path,
    ...['settings.json', 'config.json'].map((name) => join(userFolder, name)),
    ...(project ? [join(folder, 'copilot', 'settings.json')] : []),
  ]
  const fileWhere = (name: string, fits: (value: unknown) => boolean): string | undefined =>
    settings.find((path) => fits(attempt(() => readSettings(path, (text) => valueAt(text, [name])))))
  return {
    userFolder,
    files: [hooks, ...mcp, skillFile(join(folder, 'skills', 'sayso', 'SKILL.md'))],
    readsAtStart: 'its hooks, MCP servers and skills',
    steps: project ? [TRUST_PROJECT] : [],
    repeatsHooks: true,
    hasHooks: hooks.hasHooks,
    whyIgnored: hooks.whyIgnored,
    switchedOff() {
      const noHooks = fileWhere('disableAllHooks', (value) => value === true)
      if (noHooks) return `\`disableAllHooks\` in ${noHooks} turns Sayso's hooks off.`
      const noServer = fileWhere('disabledMcpServers', (names) => [names].flat().includes('sayso'))
      return noServer && `"sayso" under \`disabledMcpServers\` in ${noServer} turns Sayso's MCP server off.`
    },
  }
}
