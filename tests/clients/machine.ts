import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, vi } from 'vitest'
import { startFakeModel, type Wire } from './fakeModel'
import { openNetwork, SYSTEM_PATH } from './network'

const SAYSO = resolve('out/main/sayso.cjs')
export const KEY = 'made-up-key-for-the-fake-model'
const PERSON = { SAYSO_PERSON_TOKEN: 'made-up-token-of-the-person' }

function pinnedPrograms() {
  const installed = resolve('tests/clients/node_modules')
  if (!existsSync(installed)) throw new Error('Run `npm ci --ignore-scripts --prefix tests/clients` first.')
  const system = `${process.platform}-${process.arch}`
  const vendor = join(installed, `@openai/codex-${system}/vendor`)
  return {
    claude: join(installed, `@anthropic-ai/claude-code-${system}/claude`),
    codex: join(vendor, readdirSync(vendor)[0]!, 'bin/codex'),
  }
}

const codexConfig = (url: string) => `model = "gpt-5.5"
model_provider = "fake"
approval_policy = "on-request"
check_for_update_on_startup = false

[model_providers.fake]
name = "fake"
base_url = "${url}/v1"
env_key = "FAKE_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[analytics]
enabled = false
[feedback]
enabled = false
[otel]
metrics_exporter = "none"
[features]
plugins = false
apps = false
`

/** Some real clients, and what points them at the fake model. */
export interface Kit {
  /** Put on the PATH, by these names. */
  programs: Record<string, string>
  /** What the model speaks besides its own protocols. */
  wires?: Wire[]
  /** Writes the clients' settings into a fresh home, and returns their variables. */
  furnish(place: { home: string; project: string; modelUrl: string }): Record<string, string>
}

const claudeAndCodex = (): Kit => ({
  programs: pinnedPrograms(),
  furnish({ home, project, modelUrl }) {
    for (const folder of ['.claude', '.codex']) mkdirSync(join(home, folder))
    writeFileSync(join(home, '.codex/config.toml'), codexConfig(modelUrl))
    writeFileSync(
      join(home, '.claude/.claude.json'),
      JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY.slice(-20)] },
        projects: { [project]: { hasTrustDialogAccepted: true } },
      }),
    )
    return {
      CLAUDE_CONFIG_DIR: join(home, '.claude'),
      CODEX_HOME: join(home, '.codex'),
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: KEY,
      FAKE_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_ERROR_REPORTING: '1',
    }
  },
})

/** A person's computer in miniature: a fresh home, the pinned clients, a fake model and a network of its own. */
export async function startMachine({ programs, wires, furnish } = claudeAndCodex()) {
  const network = await openNetwork()
  const model = await startFakeModel(network.socket, wires)
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'sayso client ')))
  const project = join(home, 'project')
  for (const folder of ['project', 'bin', 'tmp', 'data']) mkdirSync(join(home, folder))
  for (const [name, path] of Object.entries({ ...programs, node: process.execPath }))
    symlinkSync(path, join(home, 'bin', name))
  const env = {
    HOME: home,
    PATH: `${home}/bin:${SYSTEM_PATH}`,
    TMPDIR: join(home, 'tmp'),
    LANG: 'C.UTF-8',
    SAYSO_HOME: join(home, 'data'),
    SAYSO_AUTOSTART: '0',
    ...furnish({ home, project, modelUrl: model.url }),
  }

  const running = new Set<ChildProcess>()
  function start(command: string[], more = {}, stdin: 'ignore' | 'pipe' = 'ignore') {
    const [program, ...args] = [...network.enter, ...command]
    const child = spawn(program!, args, {
      cwd: project,
      env: { ...env, ...more },
      stdio: [stdin, 'pipe', 'pipe'],
    })
    running.add(child.on('exit', () => running.delete(child)))
    return child
  }
  async function run(command: string[], more = {}) {
    const child = start(command, more)
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ])
    return { stdout, stderr, code }
  }
  const sayso = async (...args: string[]) =>
    JSON.parse((await run([process.execPath, SAYSO, ...args, '--json'], PERSON)).stdout)

  let host: ChildProcess
  let url: string
  const headers = { authorization: `Bearer ${PERSON.SAYSO_PERSON_TOKEN}`, 'content-type': 'application/json' }
  const person = (operation: string, input: object = {}) =>
    network.fetchJson(`${url}/v1/${operation}`, { method: 'POST', headers, body: JSON.stringify(input) })
  return {
    home,
    project,
    programs,
    model,
    start,
    run,
    sayso,
    saysoCommand: `node '${SAYSO}'`,
    has: (file: string) => existsSync(join(project, file)),
    async startHost(rules = {}) {
      writeFileSync(join(home, 'data/config.json'), JSON.stringify({ rules }))
      host = start([process.execPath, SAYSO, 'serve', '--port', '0', '--json'], PERSON)
      url = JSON.parse((await once(host.stdout!, 'data'))[0]).url
    },
    async killHost() {
      host.kill('SIGKILL')
      await once(host, 'exit')
    },
    person,
    /** Makes a request inside the machine's network. */
    fetchJson: network.fetchJson,
    nextCard: () =>
      vi.waitFor(
        async () => {
          const open = (await person('list')).approvals.filter((card: any) => card.status === 'waiting')
          expect(open).toHaveLength(1)
          return open[0]
        },
        { timeout: 60_000, interval: 100 },
      ),
    async stop() {
      await Promise.all([...running].map((child) => child.kill('SIGKILL') && once(child, 'exit')))
      model.stop()
      network.close()
      rmSync(home, { recursive: true, force: true, maxRetries: 10 })
    },
  }
}

export type Machine = Awaited<ReturnType<typeof startMachine>>
