import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '../../platform/attempt'
import { builtPlugin } from '../../platform/installation'
import { valueAt, withRootObject } from '../../platform/jsonEdit'
import { Unreadable } from '../../platform/unreadable'
import type { ClientSetup, Target } from '../adapter'
import { hookCommand, mcpCommand } from '../setup/launcher'
import { skillFile } from '../setup/rulesFiles'
import { readSettings, type SettingsFile } from '../setup/settingsFile'
import type { PluginSettings } from './messages'
import { opencodeFolder, settingsFiles } from './settingsFiles'

const HEADING = '// Written by `sayso setup opencode`, which also updates and removes it.'

const BE_ONLINE =
  'Be online for that start: with any plugin, OpenCode first waits to install a package of its own.'

const OFFER = {
  fact: 'By default, OpenCode runs commands and edits without asking. Only your deny and ask rules in Sayso stop them.',
  about: 'Make it ask before commands and edits',
  detail:
    'Where its own settings allow or deny, they still decide. `opencode run` refuses what it would ask about, unless it has `--auto`.',
}

const isOurs = (text: string): boolean => text.startsWith(HEADING)
const asksIn = (text: string): boolean => isOurs(text) && /^ +"asks": true/m.test(text)

/** It also adds the MCP server, and the asking, as OpenCode starts. So the person's settings are never edited. */
function pluginFile(path: string, target: Target): SettingsFile {
  return {
    path,
    holds: 'the plugin',
    ownsFolder: true,
    add(text) {
      if (text.trim() && !isOurs(text))
        throw new Unreadable('setup did not write this plugin, so rename it', 1)
      const { command, args } = mcpCommand(target.home)
      const settings: PluginSettings = {
        asks: target.ask === true || asksIn(text),
        hook: hookCommand(target),
        wake: hookCommand(target, '--wake'),
        mcp: [command, ...args],
      }
      const code = readFileSync(builtPlugin(target.client.id), 'utf8')
      return `${HEADING}\nconst SETTINGS = ${JSON.stringify(settings, null, 2)};\n\n${code}`
    },
    remove: (text) => (isOurs(text) ? '' : text),
  }
}

export function setupFor(target: Target): ClientSetup {
  const { project } = target
  const folder = project ? join(project, '.opencode') : opencodeFolder()
  const plugin = pluginFile(join(folder, 'plugins', 'sayso.js'), target)
  const ownFiles = [...settingsFiles(), ...(project ? settingsFiles(project) : [])]
  // OpenCode names a mistake in these by itself.
  const settingIn = (file: string, ...path: string[]): unknown =>
    attempt(() => readSettings(file, (text) => valueAt(withRootObject(text), path)))
  const decides = (name: string): boolean =>
    ownFiles.some((file) =>
      [[], ['*'], [name], [name, '*']].some(
        (path) => typeof settingIn(file, 'permission', ...path) === 'string',
      ),
    )
  return {
    userFolder: opencodeFolder(),
    // An AGENTS.md would make it pass over the person's CLAUDE.md.
    files: [plugin, skillFile(join(folder, 'skills', 'sayso', 'SKILL.md'))],
    readsAtStart: 'its plugins',
    steps: project
      ? [BE_ONLINE, `Do not commit ${plugin.path}: it holds paths of this machine.`]
      : [BE_ONLINE],
    hasHooks: () => readSettings(plugin.path, isOurs),
    askOffer: () =>
      readSettings(plugin.path, asksIn) || ['bash', 'edit'].every(decides) ? undefined : OFFER,
    switchedOff() {
      const file = ownFiles.find((one) => settingIn(one, 'mcp', 'sayso', 'enabled') === false)
      return file && `\`"enabled": false\` in ${file} turns Sayso's MCP server off.`
    },
  }
}
