import { existsSync, renameSync } from 'node:fs'
import { parse as parseToml } from 'smol-toml'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { bash, captured } from '../support/hooks'
import { PERSON_TOKEN } from '../support/host'
import { type Machine, openMachine } from './machine'

let pc: Machine
const NPM = 'AppData/Roaming/npm'

/** A program as npm installs it: a `.cmd` file, and beside it a script that only Git Bash can run. */
function installFromNpm(name: string, code: string) {
  pc.write(`${NPM}/${name}.js`, code)
  pc.write(`${NPM}/${name}.cmd`, `@echo off\r\nnode.exe "%~dp0${name}.js" %*\r\n`)
  pc.write(`${NPM}/${name}`, '#!/bin/sh\n')
}

const openCard = () =>
  vi.waitFor(
    async () => {
      const open = (await pc.post('list')).approvals.filter(({ status }: any) => status === 'waiting')
      expect(open).toHaveLength(1)
      return open[0]
    },
    { timeout: 90_000, interval: 100 },
  )

async function approve() {
  const { id } = await openCard()
  expect(await pc.post('answer', { id, decision: 'approve' })).toMatchObject({ ok: true })
}

beforeAll(async () => {
  pc = await openMachine()
  const rules = {
    allow: ['PowerShell(ls:*)', 'Bash(ls:*)', 'Read'],
    deny: ['Bash(git push:*)', `Read(${pc.path('Private notes')}\\**)`],
  }
  pc.write(
    `${pc.dataFolder}/config.json`,
    `\uFEFF${JSON.stringify({ rules }, null, 2).replaceAll('\n', '\r\n')}`,
  )
  await pc.serve()
}, 600_000)
afterAll(() => pc?.close())

describe('with a host', () => {
  test('a folder has one', async () => {
    const second = await pc.sayso(['serve', '--json'])
    expect(second.json.error.message).toContain(pc.dataFolder)
  })

  test('an agent asks, and gets the answer', async () => {
    const asking = pc.sayso(['notify', '--title', 'Café or thé?', '--choices', '["Café","Thé"]', '--json'])
    const { id, session } = await openCard()
    expect(session).toBe('project')
    expect(await pc.person('answer', id, '--pick', 'Thé')).toMatchObject({ code: 0 })
    expect(await asking).toMatchObject({ code: 0, json: { picks: [{ label: 'Thé' }] } })
  })
})

describe('run', () => {
  test("starts the PATH's .cmd program once it is approved, with its arguments as text", async () => {
    installFromNpm('deploy', 'console.log(JSON.stringify(process.argv.slice(2))); process.exit(7)')
    pc.write('project/deploy.cmd', '@echo the wrong one\r\n')
    const args = ['two words', 'é', 'a&echo>escaped.txt']
    const running = pc.sayso(['run', '--', 'deploy', ...args])
    await approve()
    const { code, stdout } = await running
    expect({ code, stdout: stdout.trim() }).toEqual({ code: 7, stdout: JSON.stringify(args) })
    expect(existsSync(pc.local('project/escaped.txt'))).toBe(false)
  })

  test.each([[['.\\release']], [['cmd', '/c', 'release']]])('%j is bound to release.cmd', async (argv) => {
    pc.write('project/release.cmd', '@echo first\r\n')
    const running = pc.sayso(['run', '--json', '--', ...argv])
    await openCard()
    pc.write('project/release.cmd', '@echo second\r\n')
    await approve()
    expect((await running).stdout).toContain('release.cmd changed after')
  })

  test('binds a variable in any letter case', async () => {
    const run = (TARGET: string) =>
      pc.sayso(['run', '--wait', '0', '--', 'cmd', '/c', 'echo %target%'], { env: { TARGET } })
    await run('staging')
    await approve()
    expect((await run('production')).code).toBe(12)
    await approve()
    expect(await run('production')).toMatchObject({ code: 0, stdout: 'production\r\n' })
  })

  test('does without the `--`, which PowerShell takes away', async () => {
    const running = pc.sayso(['run', '--title', 'Ship it?', 'cmd', '/c', 'echo', '--help'])
    await approve()
    expect(await running).toMatchObject({ code: 0, stdout: '--help\r\n' })
  })

  test('says that a program is missing', async () => {
    const running = pc.sayso(['run', '--', 'nowhere'])
    await approve()
    expect(await running).toMatchObject({
      code: 127,
      stderr: expect.stringContaining('nowhere was not found'),
    })
  })
})

describe('hooks', () => {
  const FILES = { 'claude-code': '.claude/settings.json', codex: '.codex/hooks.json' }
  type Client = keyof typeof FILES
  const hooksOf = (client: Client) => JSON.parse(pc.read(FILES[client])).hooks
  const launcher = () => `${pc.dataFolder}\\bin\\sayso-launcher.cmd`
  const claudeIs = (version: string) => installFromNpm('claude', `console.log('${version} (Claude Code)')`)
  const setup = async (...args: string[]) =>
    expect(await pc.person('setup', ...args, '--yes')).toMatchObject({ code: 0 })

  /** Starts the installed entry as its client does: a program with no shell, or a line for cmd.exe. */
  function send(client: Client, event: string, fields: object) {
    const { command, args } = hooksOf(client)[event].at(-1).hooks[0]
    const input = JSON.stringify(captured(client, `${event}.Bash`, { cwd: pc.cwd, ...fields }))
    return args
      ? pc.run(command, args, { input })
      : pc.run('cmd.exe', ['/C', `"${command}"`], { input, windowsVerbatimArguments: true })
  }
  const before = async (client: Client, fields: object) =>
    (await send(client, 'PreToolUse', fields)).json?.hookSpecificOutput
  const reading = (file_path: string) => ({ tool_name: 'Read', tool_input: { file_path } })

  test("setup replaces 0.1.0's lines, and keeps them for a Claude Code that knows no args", async () => {
    const command = `launcher='${launcher()}'; [ ! -e "$launcher" ] || exec "$launcher" hook claude-code`
    pc.write(
      FILES['claude-code'],
      JSON.stringify({ hooks: { SessionEnd: [{ hooks: [{ type: 'command', command }] }] } }),
    )
    claudeIs('2.1.120')
    await setup('claude-code')
    expect(hooksOf('claude-code').SessionEnd).toMatchObject([{ hooks: [{ command }] }])
    claudeIs('2.1.358')
    await setup('claude-code')
    expect(hooksOf('claude-code').SessionEnd).toMatchObject([
      { hooks: [{ args: expect.arrayContaining([launcher()]) }] },
    ])
    expect(pc.read(launcher())).toMatch(/^[ -~\r\n]+$/)
  })

  test("Codex's line is 0.1.0's, so its trust lasts", async () => {
    await setup('codex')
    expect(hooksOf('codex').Stop[0].hooks[0].command).toBe(
      `cmd /d /c if exist "${launcher()}" "${launcher()}" hook codex`,
    )
    const { mcp_servers }: any = parseToml(pc.read('.codex/config.toml'))
    expect(mcp_servers.sayso.args).toContain(launcher())
  })

  test('doctor gets through each hook and the MCP server', async () => {
    const { checks } = (await pc.person('doctor')).json
    const fine = checks.filter(({ state }: any) => state === 'ok').map(({ name }: any) => name)
    expect(fine, JSON.stringify(checks, null, 1)).toEqual(
      expect.arrayContaining([
        'Data folder',
        'Claude Code',
        'Claude Code round trip',
        'Codex round trip',
        'MCP server',
      ]),
    )
  })

  test("Claude Code's prompt becomes a card, and a yes allows it", async () => {
    const hook = send('claude-code', 'PermissionRequest', bash('touch "é & %PATH%.txt"'))
    expect((await openCard()).title).toContain('é & %PATH%.txt')
    await approve()
    expect((await hook).json.hookSpecificOutput.decision.behavior).toBe('allow')
  })

  test("Codex's Bash is read as PowerShell", async () => {
    const plain = await send('codex', 'PermissionRequest', bash('ls .\\src'))
    expect(plain.json.hookSpecificOutput.decision.behavior).toBe('allow')
    const hook = send('codex', 'PermissionRequest', bash('ls .\\; Remove-Item x'))
    await pc.post('answer', { id: (await openCard()).id, decision: 'deny' })
    expect((await hook).json.hookSpecificOutput.decision.behavior).toBe('deny')
  })

  test('a hook ends with its cmd.exe, and its card closes', async () => {
    const hook = send('claude-code', 'PermissionRequest', bash('touch late.txt'))
    const { id } = await openCard()
    await hook.kill()
    await expect.poll(async () => (await pc.post('show', { id })).approval.status).not.toBe('waiting')
  })

  test('denies and the guard hold with no host, and nothing else is stopped', async () => {
    await pc.stopHost()
    const inGitBash = pc
      .path('PRIVATE NOTES/a.txt')
      .replace(/^(\w):/, '/$1')
      .replaceAll('\\', '/')
    const verdicts = await Promise.all([
      before('codex', bash('git push')),
      before('claude-code', reading(inGitBash)),
      before('claude-code', bash('cat "$APPDATA/../../private notes/a.txt"')),
      before('claude-code', reading(`${pc.dataFolder.toLowerCase()}\\owner.json`)),
    ])
    expect(verdicts.map((verdict) => verdict?.permissionDecision)).toEqual(['deny', 'deny', 'deny', 'deny'])
    expect(verdicts[3].permissionDecisionReason).toContain('data folder')
    expect(await send('claude-code', 'PreToolUse', bash('make'))).toMatchObject({
      code: 0,
      stdout: '',
      stderr: '',
    })
  })

  test("the launcher falls back on the PATH's Node, and hands on the exit code", async () => {
    const text = pc.read(launcher())
    pc.write(launcher(), text.replace('nodejs', 'moved'))
    const { command, args } = hooksOf('claude-code').Stop[0].hooks[0]
    const ended = await pc.run(command, [...args.slice(0, -2), 'no-such-command'])
    pc.write(launcher(), text)
    expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('no-such-command') })
  })

  test.each(['script', 'dataFolder'] as const)('nothing is stopped once the %s is gone', async (part) => {
    renameSync(pc.local(pc[part]), pc.local('aside'))
    const hooks = await Promise.all([
      send('claude-code', 'PreToolUse', bash('git push')),
      send('codex', 'PreToolUse', bash('git push')),
    ])
    renameSync(pc.local('aside'), pc.local(pc[part]))
    for (const hook of hooks) expect(hook).toMatchObject({ code: 0, stdout: '', stderr: '' })
  })

  test("a data folder may have cmd.exe's own marks in its name", async () => {
    const env = { SAYSO_HOME: `${pc.path('..')}\\R&D(1)` }
    pc.write(`${env.SAYSO_HOME}/config.json`, pc.read(`${pc.dataFolder}/config.json`))
    await pc.sayso(['setup', 'claude-code', '--yes'], { env: { ...env, SAYSO_PERSON_TOKEN: PERSON_TOKEN } })
    expect(hooksOf('claude-code').Stop[0].hooks[0].args.join()).toContain('R&D')
    expect((await before('claude-code', bash('git push'))).permissionDecision).toBe('deny')
  })

  test('setup --remove takes every entry out', async () => {
    for (const client of ['claude-code', 'codex'] as const) {
      await setup(client, '--remove')
      expect(pc.read(FILES[client])).not.toContain('sayso')
    }
  })
})

test("an editor's entry starts its .cmd agent through `sayso acp`, and by itself once Sayso is gone", async () => {
  installFromNpm(
    'gemini',
    `process.stdin.once('data', (line) => {
    console.log(JSON.stringify({ id: JSON.parse(line).id, result: { through: Object.keys(process.env).some((name) => /^SAYSO_ACP/.test(name)) } }))
    process.exit()
  })`,
  )
  const { entries } = (await pc.person('setup', 'acp', '--yes')).json
  const [{ command, args }]: any = Object.values(entries[0].entry.agent_servers)
  const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params: {} })}\n`
  expect(await pc.run(command, args, { input })).toMatchObject({
    code: 0,
    json: { id: 1, result: { through: true } },
  })
  renameSync(pc.local(pc.script), pc.local('aside'))
  const alone = await pc.run(command, args, { input })
  renameSync(pc.local('aside'), pc.local(pc.script))
  expect(alone).toMatchObject({ code: 0, json: { id: 1, result: { through: false } } })
})

describe('files', () => {
  const titles = async () => (await pc.post('list', { all: true })).approvals.map(({ title }: any) => title)

  test('a backup is made beside a host, and restored after it was killed', async () => {
    await pc.serve()
    const file = pc.path('Sauvegarde été.sayso')
    await pc.sayso(['notify', '--title', 'Before the backup?', '--wait', '0'])
    expect(await pc.person('backup', file)).toMatchObject({ code: 0 })
    await pc.sayso(['notify', '--title', 'After the backup?', '--wait', '0'])
    expect((await pc.person('restore', file)).json.error.message).toContain('Sayso is running')
    await pc.stopHost()
    expect(await pc.person('restore', file)).toMatchObject({ code: 0, json: { rolledBack: { cards: 1 } } })
    await pc.serve()
    expect(await titles()).toContain('Before the backup?')
    expect(await titles()).not.toContain('After the backup?')
  })

  test('a file is replaced once the program that holds it lets go', async () => {
    const file = pc.path('.claude.json')
    pc.write(file, '{"mine": true}\n')
    // As a scanner does, it holds the file a little longer than its replacement takes to write.
    const scanner = pc.run(pc.node, [
      '-e',
      `fs.openSync(process.argv[1], 'r'); console.log('held')
      const hasDraft = () => fs.readdirSync('..').some((name) => /^\\.claude\\.json\\.\\d+\\.tmp$/.test(name))
      let seen = 0
      setInterval(() => { if (hasDraft() && ++seen === 3) process.exit(0) }, 20)
      setTimeout(process.exit, 90_000, 1)`,
      file,
    ])
    await scanner.printed(/held/)
    expect(await pc.person('setup', 'claude-code', '--yes')).toMatchObject({ code: 0 })
    expect((await scanner).code).toBe(0)
    expect(JSON.parse(pc.read(file))).toMatchObject({ mine: true, mcpServers: { sayso: {} } })
  })

  test('an agent starts a host that outlives it', async () => {
    await pc.stopHost()
    const asked = await pc.sayso(['notify', '--title', 'Anyone?', '--wait', '0'], {
      env: { SAYSO_AUTOSTART: undefined },
    })
    const { pid } = JSON.parse(pc.read(`${pc.dataFolder}/host.json`))
    const listed = await pc.sayso(['list'])
    await pc.kill(pid)
    expect(asked.code).toBe(12)
    expect(listed.stdout).toContain('Anyone?')
  })
})
