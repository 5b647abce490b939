import { existsSync, readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { restoreSetupFiles, type SetupFiles } from '../../scripts/release/setupFiles'
import { withConfig } from '../support/access'
import { captured, conversation } from '../support/hooks'
import { startTestHost, type TestHost, testFolders } from '../support/host'
import { HOOK_CHECKS, RULES } from './hookChecks'
import { editorEntriesIn, hookLinesIn, mcpEntriesIn, runHookLine, textOf } from './installed'
import { checkEditorEntry, checkMcpEntry, checkPlugin } from './programChecks'
import { RELEASES, recorded } from './releases'
import { WIRE_CHECKS } from './wireChecks'

const SETUPS = RELEASES.flatMap((release) =>
  Object.entries<SetupFiles>(recorded(release, 'setup')).map(([client, files]) => [release, client, files]),
) as [string, Parameters<typeof conversation>[1], SetupFiles][]
const PLUGIN = /plugins.sayso\.js$/

const seen = new Set<string>()
/** What is the same in several releases, or for several clients, is run for the first alone. */
function isNew(...what: unknown[]) {
  const key = JSON.stringify(what)
  return !seen.has(key) && seen.add(key)
}

let host: TestHost
beforeAll(async () => {
  host = await startTestHost(withConfig({ rules: RULES }))
})
afterAll(() => host.stop())

describe.each(SETUPS)('what release %s set up for %s', (_release, client, recordedFiles) => {
  let files: SetupFiles
  beforeAll(() => {
    files = restoreSetupFiles(recordedFiles, host)
  })
  const launcher = textOf(recordedFiles, /sayso-launcher$/)
  const hooks = hookLinesIn(recordedFiles)
  const plugin = textOf(recordedFiles, PLUGIN)
  const editorEntries = editorEntriesIn(recordedFiles)

  test('has something that is checked here', () => {
    expect(hooks.length > 0 || plugin || editorEntries.length > 0).toBeTruthy()
  })

  for (const [index, hook] of hooks.entries()) {
    if (!isNew(hook)) continue
    test(`the hook line for ${hook.name} still works`, async () => {
      const agent = conversation(host, client)
      const run = (event: object) =>
        runHookLine(host, hookLinesIn(files)[index]!, { ...event, cwd: agent.cwd })
      const ownChecks = WIRE_CHECKS[client]
      expect(ownChecks ?? HOOK_CHECKS, 'Each recorded hook needs a check').toHaveProperty([hook.name])
      if (ownChecks) {
        const send = (event: object) =>
          host.cli(['hook', client], { relayed: true, stdin: JSON.stringify(event) })
        return ownChecks[hook.name]!({ host, agent, run, send })
      }
      const own = { hook_event_name: hook.event, session_id: agent.id }
      await HOOK_CHECKS[hook.name]!({
        host,
        agent,
        run: (input, more) => run(captured(client, input, { ...own, ...more })),
      })
    })
  }

  for (const [index, entry] of mcpEntriesIn(recordedFiles).entries())
    if (isNew(entry, launcher))
      test('the MCP entry still starts a server that asks, and brings back the answer', () =>
        checkMcpEntry(host, mcpEntriesIn(files)[index]!))

  for (const [index, entry] of editorEntries.entries())
    if (isNew(entry, launcher))
      test("the editor's entry still brings a permission request to the inbox, and the yes back", () =>
        checkEditorEntry(host, editorEntriesIn(files)[index]!))

  if (plugin && isNew(plugin))
    test('the plugin still denies, asks, reports, wakes and adds the MCP server', () =>
      checkPlugin(host, textOf(files, PLUGIN)!))

  // What the person pasted, they take out themselves.
  if (editorEntries.length === 0)
    test("today's `setup --remove` takes all of it out of the client's files", async () => {
      const folders = testFolders()
      onTestFinished(folders.stop)
      const paths = Object.keys(restoreSetupFiles(recordedFiles, folders))
      const namingSayso = () =>
        paths
          .filter((path) => path.startsWith(folders.env.HOME!) && existsSync(path))
          .filter((path) => /sayso/i.test(readFileSync(path, 'utf8')))
      expect(namingSayso()).not.toEqual([])
      expect((await folders.cli(['setup', client, '--remove'])).code).toBe(0)
      expect(namingSayso()).toEqual([])
    })
})
