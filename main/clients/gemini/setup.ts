import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { DAY, SECOND } from '../../../shared/duration'
import { fieldsOf } from '../../../shared/json'
import { type JsonPath, valueAt, withoutValue, withRootObject, withValue } from '../../platform/jsonEdit'
import type { ClientSetup, Target } from '../adapter'
import { hookEntry, hookGroups } from '../setup/hookEntries'
import { isMcpCommand, mcpCommand } from '../setup/launcher'
import { agentsFile } from '../setup/rulesFiles'
import { readSettings } from '../setup/settingsFile'
import { restrictsMcp } from './policies'

const NAME = 'sayso'
const SERVER: JsonPath = ['mcpServers', NAME]
const OTHER_EVENTS = ['SessionStart', 'BeforeAgent', 'Notification', 'AfterTool', 'AfterAgent', 'SessionEnd']
/** A call goes on when its hook times out, so this is nearly the longest that a timer can wait. */
const LONGEST_WAIT_MS = 24 * DAY

const STAYS_IN_TERMINAL =
  "Gemini CLI's own prompts show in Sayso, and are answered in its terminal. To answer them here, run it from an editor: see `sayso setup acp`."
const TRUST_FOLDER = 'It runs hooks, and so follows your rules, only in a folder that you trust.'
const IN_PROJECT = 'These files hold paths of this machine, so keep them out of a shared repository.'

function hookEntries(target: Target): Record<string, object[]> {
  // Gemini shows the name while a hook runs, and counts its time in milliseconds.
  const entries = (timeoutMs: number): object[] => [{ name: NAME, ...hookEntry(target, timeoutMs) }]
  const others = OTHER_EVENTS.map((event) => [event, entries(30 * SECOND)])
  return { BeforeTool: entries(LONGEST_WAIT_MS), ...Object.fromEntries(others) }
}

function withServer(text: string, home: string, userFolder: string): string {
  const entry = valueAt(text, SERVER)
  if (isMcpCommand(entry, home)) return text
  return withValue(withoutValue(text, SERVER, { prune: true }), SERVER, {
    ...mcpCommand(home),
    // It keeps any variable that is named like a token from a server, unless the entry asks for it.
    env: { SAYSO_TOKEN: '$SAYSO_TOKEN' },
    // Without this it prompts before each question to the person. With it, it would pass over their policies.
    trust: restrictsMcp(join(userFolder, 'policies'), NAME) ? undefined : true,
    ...fieldsOf(entry),
    ...mcpCommand(home),
  })
}

function switchedOffIn(path: string): string | undefined {
  const { hooksConfig, mcp } = fieldsOf(readSettings(path, (text) => valueAt(withRootObject(text), [])))
  const { enabled, disabled } = fieldsOf(hooksConfig)
  const { allowed, excluded } = fieldsOf(mcp)
  const names = (list: unknown): boolean => Array.isArray(list) && list.includes(NAME)
  if (enabled === false) return `\`hooksConfig.enabled\` in ${path} turns all hooks off.`
  if (names(disabled)) return `\`hooksConfig.disabled\` in ${path} turns Sayso's hooks off.`
  if (names(excluded)) return `\`mcp.excluded\` in ${path} turns Sayso's MCP server off.`
  const isLeftOut = Array.isArray(allowed) && allowed.length > 0 && !names(allowed)
  return isLeftOut ? `\`mcp.allowed\` in ${path} leaves out Sayso's MCP server.` : undefined
}

export function setupFor(target: Target): ClientSetup {
  const { home, project } = target
  const userFolder = resolve(process.env.GEMINI_CLI_HOME || homedir(), '.gemini')
  const path = join(project ? join(project, '.gemini') : userFolder, 'settings.json')
  const hooks = hookGroups(path, target, hookEntries(target))
  return {
    userFolder,
    files: [
      {
        path,
        holds: 'the hooks and the MCP server',
        add: (text) => withServer(hooks.add(withRootObject(text)), home, userFolder),
        remove: (text, keep) =>
          text.trim() ? withoutValue(hooks.remove(text, keep), SERVER, { prune: true, keep }) : text,
      },
      agentsFile(join(project ?? userFolder, 'GEMINI.md')),
    ],
    readsAtStart: 'its hooks and MCP servers',
    steps: [STAYS_IN_TERMINAL, TRUST_FOLDER, ...(project ? [IN_PROJECT] : [])],
    hasHooks: hooks.hasHooks,
    switchedOff: () => switchedOffIn(path) ?? switchedOffIn(join(userFolder, 'settings.json')),
  }
}
