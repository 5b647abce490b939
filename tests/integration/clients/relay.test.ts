import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { connect, createServer, type Socket } from 'node:net'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { answerInHost } from '../../../main/clients/hooks/forHost'
import { CLIENTS } from '../../../main/clients/list'
import { launcherFile } from '../../../main/clients/setup/launcher'
import { addRelayToLauncher } from '../../../main/clients/setup/relayLines'
import { restoreSetupFiles } from '../../../scripts/release/setupFiles'
import RELEASED from '../../released/0.1.0/surface/setup.json'
import { bash, captured, SILENT, said } from '../../support/hooks'
import { startTestHost, type TestHost, watch } from '../../support/host'

const rules = { allow: ['Bash(git status:*)'], deny: ['Bash(rm -rf:*)'] }
const PRE = 'PreToolUse.Bash'
const ASK = 'PermissionRequest.Bash'
const POST = 'PostToolUse.Bash'
const FORBIDDEN = bash('rm -rf x')
const DENIED = { permissionDecision: 'deny' }

let host: TestHost
let launcher: string
beforeAll(async () => {
  host = await startTestHost({
    env: { SAYSO_AGENT: 'the-host', SAYSO_SESSION: 'of-the-host' },
    before: (home) => writeFileSync(join(home, 'config.json'), JSON.stringify({ rules })),
  })
  // As after an upgrade: all that runs here was set up by 0.1.0.
  restoreSetupFiles(RELEASED['claude-code'], host)
  await host.restart()
  launcher = join(host.home, 'bin/sayso-launcher')
  writeFileSync(join(host.root, 'mark.cjs'), "require('fs').writeFileSync('node-started', '')")
})
afterAll(() => host.stop())

interface Options {
  env?: object
  flags?: string[]
  shell?: string[]
  script?: string
}

function conversation(client: 'claude-code' | 'codex' = 'claude-code') {
  const session = randomUUID()
  const cwd = join(host.root, session)
  mkdirSync(cwd)
  const json = (name: string, more = {}) =>
    JSON.stringify(captured(client, name, { session_id: session, cwd, ...more }))
  function start({ env, flags = [], shell = ['/bin/sh'], script = launcher }: Options = {}) {
    const child = spawn(shell[0]!, [...shell.slice(1), script, 'hook', client, ...flags], {
      cwd,
      env: { ...host.env, NODE_OPTIONS: `--require ${join(host.root, 'mark.cjs')}`, ...env },
    })
    child.stdin.on('error', () => {})
    return watch(child)
  }
  function sendText(text: string, options?: Options) {
    const hook = start(options)
    hook.child.stdin!.end(text)
    return hook
  }
  return {
    session,
    cwd,
    json,
    start,
    sendText,
    send: (name: string, more = {}, options?: Options) => sendText(json(name, more), options),
    startedNode: () => existsSync(join(cwd, 'node-started')),
    tell: (text: string) => host.person('message', { session, text }),
    verdicts: async () =>
      (await host.person('activity', { session })).entries.map((each: any) => each.verdict),
  }
}

/** A data folder whose socket leads to the host, but for the relay's connections, which `onRelay` gets. */
async function folderInFront(onRelay: (relay: Socket, toHost: () => Socket) => void) {
  const home = join(host.root, randomUUID().slice(0, 8))
  mkdirSync(home)
  for (const name of ['host.json', 'config.json']) copyFileSync(join(host.home, name), join(home, name))
  const server = createServer(async (socket) => {
    const [head] = await once(
      socket.on('error', () => {}),
      'data',
    )
    const toHost = () => {
      const behind = connect(join(host.home, 'host.sock')).on('error', () => {})
      behind.write(head)
      return socket.pipe(behind)
    }
    if (String(head).startsWith('GET /hook')) onRelay(socket, toHost)
    else toHost().pipe(socket)
  })
  await once(server.unref().listen(join(home, 'host.sock')), 'listening')
  return { env: { SAYSO_HOME: home } }
}

/** Lets the host greet the relay and rule on the call. `instead` takes the place of its reply. */
const withoutReply = (instead: (relay: Socket) => void) =>
  folderInFront((relay, toHost) => {
    const behind = toHost()
    behind.once('data', (greeting) => {
      relay.write(greeting)
      behind.once('data', () => instead(relay))
    })
  })

function launcherWith(old: string | RegExp, replacement: string): Options {
  const script = join(host.root, randomUUID())
  writeFileSync(script, readFileSync(launcher, 'utf8').replaceAll(old, replacement))
  return { script }
}

test("a host that starts brings 0.1.0's launcher up to date, and keeps what the person added", () => {
  expect(readFileSync(launcher, 'utf8')).toBe(launcherFile(host.home).add(''))

  const other = { ...host, home: join(host.root, 'other') }
  const path = join(other.home, 'bin/sayso-launcher')
  const old = restoreSetupFiles(RELEASED.codex, other)[path]!
  writeFileSync(path, old.replace('script=', 'export MINE=1\nscript='))
  for (const _start of [1, 2]) addRelayToLauncher(other.home)
  const today = launcherFile(other.home).add('')
  expect(readFileSync(path, 'utf8')).toBe(today.replace('script=', 'export MINE=1\nscript='))
})

test.each([
  ['claude-code', ['/bin/sh']],
  ['codex', ['bash', '--posix']],
] as const)("rules answer %s under %s with no Node, in Node's own words", async (client, shell) => {
  const agent = conversation(client)
  const options = { shell: [...shell] }
  expect(await agent.send(PRE, bash('make'), options)).toMatchObject(SILENT)
  expect(await agent.send(POST, bash('make'), options)).toMatchObject(SILENT)
  expect((await said(agent.send(ASK, bash('git status'), options))).decision.behavior).toBe('allow')
  const input = `\uFEFF${agent.json(PRE, bash('rm -rf "größe 😀"'))}\r\n`
  const refusal = await agent.sendText(input, options)
  expect(agent.startedNode()).toBe(false)
  expect(await agent.verdicts()).toEqual(['deny', 'allow'])
  expect(refusal).toEqual(await host.cli(['hook', client], { stdin: input }))
})

test('a prompt for the person goes on in Node, and their note comes back with none', async () => {
  const agent = conversation()
  const asking = agent.send(ASK)
  const cards = async () => (await host.person('list', { session: agent.session })).approvals
  await expect.poll(cards).toHaveLength(1)
  await host.person('answer', { id: (await cards())[0].id, decision: 'approve', text: 'Tidy up after' })
  expect((await said(asking)).decision.behavior).toBe('allow')
  const noNode = { env: { NODE_OPTIONS: '--no-such-flag' } }
  expect((await said(agent.send(POST, {}, noNode))).additionalContext).toContain('Tidy up after')
  expect(await agent.verdicts()).toEqual(['allow'])
})

test('a message counts as delivered only once it was written out', async () => {
  const agent = conversation()
  await agent.send('UserPromptSubmit')
  await agent.tell('Tag it too')
  const unheard = agent.start()
  await once(unheard.child.stdout!.destroy(), 'close')
  unheard.child.stdin!.end(agent.json(POST))
  expect((await unheard).code).toBe(1)
  expect((await said(agent.send(POST))).additionalContext).toContain('Tag it too')
  expect(await agent.send(POST)).toMatchObject(SILENT)
  expect(agent.startedNode()).toBe(false)
})

test("a call's text is never run, and neither it nor a token is in any process's arguments", async () => {
  const agent = conversation()
  const command = `rm -rf $(touch ran) \`touch ran\` '; touch ran; ' "; touch ran; " @{[ system 'touch ran' ]} %n \0`
  let listed = ''
  const options = await withoutReply((relay) => {
    listed = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })
    relay.destroy()
  })
  expect(await said(agent.send(PRE, bash(command), options))).toMatchObject(DENIED)
  expect(listed).toContain('relay.pl')
  for (const secret of ['`touch ran`', host.hostFile().agentToken]) expect(listed).not.toContain(secret)
  expect(existsSync(join(agent.cwd, 'ran'))).toBe(false)
})

test("the hook's own variables hold, and neither the host's nor Perl's nor a proxy's", async () => {
  const agent = conversation()
  const others = {
    PERL5OPT: '-Mmissing',
    PERL_UNICODE: 'SDA',
    LC_ALL: 'xx_XX',
    http_proxy: 'http://127.0.0.1:9',
  }
  expect(await agent.send('SessionStart', {}, { env: others })).toMatchObject(SILENT)
  await agent.send('SessionStart', {}, { env: { SAYSO_AGENT: 'zoë=1', SAYSO_SESSION: 'named' } })
  const { agents } = await host.person('agents')
  expect(agents.find((each: any) => each.session === agent.session).name).toMatch(/^claude-/)
  expect(agents.find((each: any) => each.session === 'named').name).toBe('zoë=1')
  expect(agent.startedNode()).toBe(false)
})

test.each(CLIENTS)(
  "in the host, $title's hooks never look at the host's environment or folder",
  async (client) => {
    const { wire } = await import(`./wires/${client.id}.ts`)
    const { cwd, session } = conversation()
    const looks: string[] = []
    const look = (at: string) => {
      if (/main.(clients|sdk|platform)/.test(new Error().stack!)) looks.push(at)
    }
    const { env } = process
    process.env = new Proxy(env, { get: (_, name: string) => look(name) ?? env[name] })
    const folder = vi.spyOn(process, 'cwd').mockImplementation(() => look('cwd') ?? host.root)
    onTestFinished(() => {
      process.env = env
      folder.mockRestore()
    })
    const send = (moment: string, words: string, from = cwd) =>
      answerInHost(host.home, {
        words: ['hook', client.id],
        env: { HOME: host.env.HOME, SAYSO_AGENT: 'named' },
        ppid: process.pid,
        input: Buffer.from(JSON.stringify(wire.event(moment, words, session, from))),
        perform: host.agent,
      })
    await send('prompted', 'Ship it')
    expect(Object.values(await send('beforeTool', 'rm -rf x')).join()).toContain('rm -rf')
    // Some clients' last words are only in the transcript.
    await send('stopped', 'Shipped.').catch(({ message }) =>
      expect(message).toContain('a process of its own'),
    )
    await expect(send('permission', 'make deploy')).rejects.toThrow('a process of its own')
    await expect(send('beforeTool', 'make', 'a/relative/folder')).rejects.toThrow('a process of its own')
    expect(looks).toEqual([])
  },
)

describe('Node takes over, and the refusal is recorded once,', () => {
  const olderHost = (relay: Socket) => void relay.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  const hasNamespaces = spawnSync('unshare', ['-rm', 'true']).status === 0
  const ways: Record<string, () => Options | Promise<Options>> = {
    'with an older host': () => folderInFront(olderHost),
    'with a host that is slow to greet': () => folderInFront(() => {}),
    'when the host is lost after its ruling': () => withoutReply((relay) => relay.destroy()),
    'with no Perl': () => launcherWith('/usr/bin/perl', '/nowhere/perl'),
    'with a host that SAYSO_URL names': () => ({
      env: { SAYSO_URL: host.url, SAYSO_TOKEN: host.hostFile().agentToken },
    }),
    ...(hasNamespaces && { 'in a container': () => ({ shell: ['unshare', '-rm', 'sh'] }) }),
  }
  test.each(Object.keys(ways))('%s', async (way) => {
    const agent = conversation()
    expect(await said(agent.send(PRE, FORBIDDEN, await ways[way]!()))).toMatchObject(DENIED)
    expect(agent.startedNode()).toBe(true)
    expect(await agent.verdicts()).toEqual(['deny'])
  })

  test('with all of a very large call', async () => {
    const agent = conversation()
    const call = { before: 'x'.repeat(3_000_000), last: true }
    const input = JSON.stringify({ ...call, ...JSON.parse(agent.json(PRE, FORBIDDEN)) })
    expect(await said(agent.sendText(input))).toMatchObject(DENIED)
    expect(await agent.verdicts()).toEqual(['deny'])
  })
})

test('a relay without the token gets nothing from the host', async () => {
  const socket = connect(join(host.home, 'host.sock'))
  socket.write('GET /hook HTTP/1.1\r\nHost: sayso\r\nConnection: Upgrade\r\nUpgrade: sayso-hook-1\r\n\r\n')
  expect(String(await once(socket, 'data'))).toContain('403')
})

test('once Sayso is uninstalled its hooks do nothing, though a host still runs', async () => {
  const gone = { ...launcherWith(/^script=.*/gm, 'script=/nowhere/sayso.cjs'), env: { PATH: host.cwd } }
  expect(await conversation().send(PRE, FORBIDDEN, gone)).toMatchObject(SILENT)
})

test('with a frozen host, before or after it greets, a deny rule holds and nothing else is stopped', async () => {
  const late = conversation()
  let hasRuled = false
  const options = await withoutReply(() => {
    hasRuled = true
  })
  const afterGreeting = late.send(PRE, FORBIDDEN, options)
  await expect.poll(() => hasRuled).toBe(true)
  process.kill(host.pid, 'SIGSTOP')
  const agent = conversation()
  const hooks = await Promise.all([afterGreeting, agent.send(PRE, FORBIDDEN), agent.send(PRE, bash('make'))])
  process.kill(host.pid, 'SIGCONT')
  expect(hooks.map(({ json }) => json?.hookSpecificOutput)).toMatchObject([DENIED, DENIED, undefined])
  for (const hook of hooks)
    expect(hook).toMatchObject({ code: 0, stderr: expect.stringContaining('not responding') })
  expect([await late.verdicts(), await agent.verdicts()]).toEqual([['deny'], []])
})

test('after a crash a deny rule holds, and an idle agent is still woken with no Node', async () => {
  const idle = conversation()
  await idle.send('Stop', { last_assistant_message: 'Done.' })
  const wakes = async () => (await host.person('agents', { session: idle.session })).agents[0].wakes
  expect(await wakes()).toBe(false)
  const waker = idle.send('Stop', {}, { flags: ['--wake'] })
  await expect.poll(wakes).toBe(true)
  await host.kill()

  const agent = conversation()
  expect(existsSync(join(host.home, 'host.sock'))).toBe(true)
  expect(await said(agent.send(PRE, FORBIDDEN))).toMatchObject(DENIED)
  expect(await agent.send(PRE, bash('make'))).toMatchObject(SILENT)

  await host.restart()
  await idle.tell('Carry on')
  expect(await waker).toMatchObject({ code: 2, stderr: expect.stringContaining('Carry on') })
  expect(idle.startedNode()).toBe(false)
})
