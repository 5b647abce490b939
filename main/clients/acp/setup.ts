import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { fieldsOf, stringsIn } from '../../../shared/json'
import { attempt } from '../../platform/attempt'
import { valueAt } from '../../platform/jsonEdit'
import { editorFolder } from '../../platform/userFolders'
import type { AgentCommand, ClientSetup, PastedEntry, Target } from '../adapter'
import { launcherPath, proxyCommand } from '../setup/launcher'
import { readSettings } from '../setup/settingsFile'

const SERVERS = 'agent_servers'

const editors = (): { editor: string; path: string; more: object }[] => [
  { editor: 'Zed', path: join(editorFolder('Zed', process.env), 'settings.json'), more: { type: 'custom' } },
  { editor: 'JetBrains', path: join(homedir(), '.jetbrains', 'acp.json'), more: {} },
]

function entriesFor(home: string, agents: AgentCommand[]): PastedEntry[] {
  return editors().map(({ editor, path, more }) => {
    const servers = agents.map(({ title, words }) => [
      `${title} with Sayso`,
      { ...more, ...proxyCommand(home, words), env: {} },
    ])
    return { editor, path, entry: { [SERVERS]: Object.fromEntries(servers) } }
  })
}

/** The words of each entry that goes through Sayso. A mistake in an editor's settings is the editor's to report. */
function pastedEntries(): string[][] {
  return editors()
    .flatMap(({ path }) =>
      Object.values(fieldsOf(attempt(() => readSettings(path, (text) => valueAt(text, [SERVERS]))))),
    )
    .map((entry) => stringsIn([fieldsOf(entry).command, fieldsOf(entry).args]))
    .filter((words) => [/sayso/i, /\bacp --/].every((mark) => mark.test(words.join(' '))))
}

export function setupFor({ home }: Target): ClientSetup {
  const folders = editors().map(({ path }) => dirname(path))
  return {
    userFolder: folders.find(existsSync) ?? editorFolder('Zed', process.env),
    files: [],
    readsAtStart: 'its entry',
    entries: (agents) => entriesFor(home, agents),
    hasHooks: () => pastedEntries().length > 0,
    standing() {
      const launchers = pastedEntries()
        .flat()
        .filter((word) => /sayso-launcher(\.cmd)?$/.test(word))
      const gone = launchers.find((path) => path !== launcherPath(home) && !existsSync(path))
      if (!gone) return { state: 'connected' }
      const problem = `An editor's entry names ${gone}, which is no longer there, so its agent runs without Sayso.`
      return { state: 'stale', problem, fix: 'Run `sayso setup acp`, and paste the entry again.' }
    },
  }
}
