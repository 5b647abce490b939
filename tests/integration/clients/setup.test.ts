import { spawnSync } from 'node:child_process'
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { RULES_TEXT } from '../../../main/clients/rulesText'
import { bash, captured } from '../../support/hooks'
import { SAYSO, startTestHost, testFolders } from '../../support/host'
import { openTestQueue } from '../../support/queue'

const OWN_HOOKS =
  '{\r\n  // mine\r\n  "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }] }\r\n}\r\n'
const FILES = {
  'claude-code': { '.claude/settings.json': `\uFEFF${OWN_HOOKS}`, '.claude.json': '{\n  "theme": "dark"\n}' },
  codex: {
    '.codex/hooks.json': OWN_HOOKS,
    '.codex/config.toml': 'model = "x" # mine\n',
    '.codex/AGENTS.md': '# Mine\n',
  },
}

/** A person's home. Nothing is on its PATH, so no client of this machine can be found. */
function person(folders = testFolders()) {
  onTestFinished(() => folders.stop())
  const home = folders.env.HOME!
  folders.env.PATH = join(folders.root, 'bin')
  const put = (files: Record<string, string | Buffer>, folder = home) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true })
      writeFileSync(join(folder, name), content)
    }
  }
  const files = (folder = home) =>
    Object.fromEntries(
      (readdirSync(folder, { recursive: true }) as string[])
        .filter((name) => statSync(join(folder, name)).isFile())
        .map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
    )
  const sayso = async (...args: string[]) => (await folders.cli([...args, '--json'])).json
  return { ...folders, userHome: home, put, files, sayso }
}

describe.each(['claude-code', 'codex'] as const)('sayso setup %s', (client) => {
  test("keeps the person's own hooks and comments, is safe to repeat, and is undone by --remove", async () => {
    const { put, files, sayso } = person()
    put(FILES[client])
    const dry = await sayso('setup', client, '--dry-run')
    expect(dry.changes.map((change: any) => change.holds)).toEqual([
      'the launcher',
      'the hooks',
      'the MCP server',
      'the rules for asking',
    ])
    expect(files()).toEqual(FILES[client])

    const { steps } = await sayso('setup', client)
    expect(steps.join()).toMatch(client === 'codex' ? /Restart.*Trust/ : /Restart/)
    expect(steps[0]).toMatch(/line 2: .* ignores this whole file/)
    const everything = Object.values(files()).join()
    for (const kept of ['// mine', 'say done', RULES_TEXT.trim()]) expect(everything).toContain(kept)
    expect(everything).not.toContain('trusted_hash')
    expect(await sayso('setup', client)).toMatchObject({ applied: false, changes: [] })

    await sayso('setup', client, '--remove')
    expect(files()).toEqual(FILES[client])
  })

  test.each([
    ['nothing', '{}\n'],
    ['no hooks', '{\n  "hooks": {}\n}\n'],
    ['empty lists', '{\n  "hooks": {\n    "Stop": [],\n    "Other": []\n  }\n}\n'],
    ["a line of the person's that calls Sayso", OWN_HOOKS.replace('say done', `sayso hook ${client}`)],
  ])('and --remove give back a file that held %s', async (_what, text) => {
    const { put, files, sayso } = person()
    const own =
      client === 'codex'
        ? { '.codex/hooks.json': text, '.codex/AGENTS.md': '' }
        : { '.claude/settings.json': text, '.claude.json': '{\n  "mcpServers": {}\n}' }
    put(own)
    expect(await sayso('setup', client)).toMatchObject({ applied: true })
    await sayso('setup', client, '--remove')
    expect(files()).toEqual(own)
  })

  test('for one project leaves nothing behind when removed', async () => {
    const { files, sayso, cwd } = person()
    await sayso('setup', client, '--project')
    expect(Object.keys(files())).toEqual(client === 'codex' ? [] : ['.claude.json'])
    expect(Object.values(files(cwd)).join()).toContain(`hook ${client}`)
    await sayso('setup', client, '--project', '--remove')
    expect({ ...files(), ...files(cwd) }).toEqual({})
  })
})

test.each([
  ['claude-code', '.claude/settings.json', '{\n  "a": 1\n  "b": 2\n}', 3],
  ['claude-code', '.claude/settings.json', '{\n  "hooks": []\n}', 2],
  ['claude-code', '.claude.json', '{\n\n  "a": ', 3],
  ['codex', '.codex/config.toml', 'a = 1\nb = \n', 2],
  ['codex', '.codex/AGENTS.md', Buffer.from('Mine\ncafé\n', 'latin1'), 2],
])(
  'for %s, a mistake in %s is named by its line, and no file is touched',
  async (client, name, content, line) => {
    const { put, files, sayso, home } = person()
    put({ [name]: content })
    const before = files()
    expect((await sayso('setup', client)).error).toMatchObject({
      code: 'ERR_INPUT',
      message: expect.stringContaining(`${name}, line ${line}:`),
    })
    expect(files()).toEqual(before)
    expect(existsSync(home)).toBe(false)
  },
)

test.each([
  ['claude-code', '.claude/settings.json', '{ "disableAllHooks": true }', 'disableAllHooks'],
  ['codex', '.codex/config.toml', '[features]\nhooks = false\n', 'hooks = false'],
  ['codex', '.codex/config.toml', '[mcp_servers.sayso]\nenabled = false\n', 'enabled = false'],
])('for %s, doctor names a setting in %s that turns Sayso off', async (client, name, content, setting) => {
  const { put, sayso } = person()
  put({ [name]: content })
  await sayso('setup', client)
  expect((await sayso('doctor')).checks).toContainEqual(
    expect.objectContaining({ state: 'fault', detail: expect.stringContaining(setting) }),
  )
})

test('Codex gets the rules in AGENTS.override.md, which it reads in place of AGENTS.md', async () => {
  const { put, files, sayso } = person()
  const own = { '.codex/AGENTS.md': '# Usual\n', '.codex/AGENTS.override.md': '# Mine\n' }
  put(own)
  await sayso('setup', 'codex')
  expect(files()).toMatchObject({ ...own, '.codex/AGENTS.override.md': expect.stringContaining(RULES_TEXT) })
  await sayso('setup', 'codex', '--remove')
  expect(files()).toEqual(own)
})

test('an older Claude Code gets only the events that it knows, and doctor notices its update', async () => {
  const { put, files, sayso, userHome } = person()
  const install = (version: string) => {
    put({ '.local/bin/claude': `#!/bin/sh\necho '${version} (Claude Code)'\n` })
    chmodSync(join(userHome, '.local/bin/claude'), 0o755)
  }
  const events = () => Object.keys(JSON.parse(files()['.claude/settings.json']!).hooks)
  const standing = async () => (await sayso('doctor')).checks.find(({ name }: any) => name === 'Claude Code')

  install('2.1.77')
  expect((await sayso('setup', 'claude-code')).steps.join()).toContain('no hook for StopFailure, Interrupt')
  const before = events()
  expect((await standing()).detail).toContain('in place')

  install('2.1.358')
  expect(await standing()).toMatchObject({ state: 'fault', fix: 'Run `sayso setup claude-code`.' })
  await sayso('setup', 'claude-code')
  expect(events().filter((event) => !before.includes(event))).toEqual(['Interrupt', 'StopFailure'])
})

test('the line that setup names for a trailing comma is its line after the change', async () => {
  const { put, files, sayso } = person()
  put({ '.claude/settings.json': '{\n  "hooks": {},\n}' })
  const { steps } = await sayso('setup', 'claude-code')
  expect(steps[0]).toContain(`line ${files()['.claude/settings.json']!.split('\n').length}:`)
})

test('settings that are a link stay a link, with their mode', async () => {
  const { put, sayso, userHome } = person()
  put({ 'dotfiles/claude.json': '{ "a": 1 }', '.claude/other': '' })
  const [link, target] = [join(userHome, '.claude/settings.json'), join(userHome, 'dotfiles/claude.json')]
  chmodSync(target, 0o640)
  symlinkSync(target, link)
  await sayso('setup', 'claude-code')
  expect(lstatSync(link).isSymbolicLink()).toBe(true)
  expect(readFileSync(target, 'utf8')).toContain('hook claude-code')
  expect(statSync(target).mode & 0o777).toBe(0o640)
})

test('hooks run from a path with spaces and after Node is upgraded, and do nothing once Sayso is uninstalled', async () => {
  const { root, env, cwd, userHome, home, put } = person()
  const install = join(root, "Jo's tools", 'sayso $HOME')
  cpSync(dirname(SAYSO), join(install, 'out/main'), { recursive: true })
  put({ 'package.json': '{}' }, install)
  symlinkSync(join(dirname(SAYSO), '../../node_modules'), join(install, 'node_modules'))
  const nodeOf = (version: string) => join(userHome, '.nvm/versions/node', version, 'bin/node')
  const setup = `process.execPath = ${JSON.stringify(nodeOf('v22.0.0'))}`
  spawnSync(
    process.execPath,
    [
      '--import',
      `data:text/javascript,${encodeURIComponent(setup)}`,
      join(install, 'out/main/sayso.cjs'),
      'setup',
      'codex',
    ],
    { env, cwd },
  )
  const { command } = JSON.parse(readFileSync(join(userHome, '.codex/hooks.json'), 'utf8')).hooks
    .PreToolUse[0].hooks[0]
  const input = JSON.stringify(captured('codex', 'PreToolUse.Bash', { cwd, ...bash(`rm -r ${home}`) }))
  const runHook = () =>
    spawnSync('/bin/sh', ['-c', command], {
      input,
      encoding: 'utf8',
      env: { HOME: userHome, PATH: env.PATH },
    })

  for (const version of ['v22.0.0', 'v24.0.0']) {
    rmSync(join(userHome, '.nvm'), { recursive: true, force: true })
    put({ node: `#!/bin/sh\nexec '${process.execPath}' "$@"` }, dirname(nodeOf(version)))
    chmodSync(nodeOf(version), 0o755)
    const { status, stdout } = runHook()
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining('"deny"') })
  }
  for (const removed of [install, home]) {
    rmSync(removed, { recursive: true })
    expect(runHook()).toMatchObject({ status: 0, stdout: '', stderr: '' })
  }
})

test('for another MCP client it prints an entry that runs', async () => {
  const { sayso, env } = person()
  const { command, args } = (await sayso('setup', 'mcp')).entry.mcpServers.sayso
  expect(spawnSync(command, [...args, '--help'], { env, encoding: 'utf8' }).stdout).toContain('sayso mcp')
})

test('with no name it offers each client that it finds, and one broken file holds up no other', async () => {
  const { put, files, sayso, cli } = person()
  const own = { '.codex/config.toml': 'a = \n', '.gemini/settings.json': '{}\n' }
  put(own)
  const offered = await cli(['setup'])
  expect(offered.stdout).toMatch(/Gemini CLI: `sayso setup gemini`.*Add --yes/s)
  expect(offered.stdout).not.toContain('Claude Code')
  expect(files()).toEqual(own)

  expect(await sayso('setup', '--yes')).toMatchObject({
    ok: false,
    error: { message: expect.stringContaining('config.toml, line 1') },
    clients: [
      { client: 'codex', applied: false },
      { client: 'gemini', applied: true },
    ],
  })
  expect((await cli(['doctor'])).stdout).toMatch(/✓ Gemini CLI.*· Not found on this machine: Claude Code, /s)
  expect((await sayso('setup', '--remove', '--yes')).clients).toMatchObject([
    { client: 'gemini', applied: true },
  ])
  expect(files()).toEqual(own)
})

test('doctor finds nothing wrong after setup, and then each fault with its fix', async () => {
  const host = await startTestHost()
  const { sayso, put, userHome, cli } = person(host)
  const faults = async () => (await sayso('doctor')).checks.filter(({ state }: any) => state === 'fault')
  await sayso('setup', 'claude-code')
  expect(await cli(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/✓ Claude Code round trip.*\n(.*\n)*✓ MCP server/),
  })
  expect((await cli(['doctor'], { env: { SAYSO_TOKEN: 'wrong' } })).stdout).toContain('✗ Credential')

  expect((await host.person('snapshot')).sessions).toEqual([])

  await sayso('setup', 'codex')
  await host.kill()
  rmSync(join(userHome, '.claude.json'))
  put({ 'config.json': '{\n  "rules": oops\n}' }, host.home)
  chmodSync(host.home, 0o755)
  expect(await faults()).toMatchObject([
    { name: 'Host', fix: expect.stringContaining('sayso serve') },
    { name: 'Data folder', fix: expect.stringContaining('chmod 700') },
    { name: 'Settings', detail: expect.stringContaining('line 2') },
    {
      name: 'Claude Code',
      detail: expect.stringContaining('the MCP server'),
      fix: 'Run `sayso setup claude-code`.',
    },
    { name: 'Codex', fix: expect.stringContaining('/hooks') },
  ])
  rmSync(join(host.home, 'bin'), { recursive: true })
  expect((await faults()).at(-1)).toMatchObject({
    name: 'Codex',
    detail: expect.stringContaining('sayso-launcher'),
  })
})

test("a person who is not at the host's machine neither sees nor changes its clients", async () => {
  const queue = await openTestQueue()
  onTestFinished(() => queue.stop())
  expect(await queue.person('clients', {}, 'teammate')).toEqual({ ok: true })
  await expect(
    queue.person('setupClient', { client: 'codex', dryRun: true }, 'teammate'),
  ).rejects.toMatchObject({ code: 'ERR_FORBIDDEN' })
})
