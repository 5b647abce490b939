import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { claudeCode } from '../../../main/clients/claude-code/adapter'
import { copilot } from '../../../main/clients/copilot/adapter'
import { commandLineOf } from '../../../main/clients/copilot/commandLine'
import { answerHook } from '../../../main/clients/hooks/answerHook'
import { ownProcess } from '../../../main/clients/hooks/runner'
import { connectionOf } from '../../../main/clients/setup/connection'
import { planSetup } from '../../../main/clients/setup/plan'
import { captured, runningAs } from '../../support/copilot'
import { startTestHost, type TestHost } from '../../support/host'

const rules = {
  allow: ['Bash(make test:*)', 'Edit(src/**)', 'mcp__notes__tag', 'WebFetch(domain:docs.example.com)'],
  ask: ['Bash(git push:*)', 'Edit(asked.txt)', 'WebFetch(domain:asked.example.com)'],
  deny: [
    'Read(.env)',
    'Read(secrets/**)',
    'Edit(locked/**)',
    'Bash(rm -rf:*)',
    'PowerShell(Remove-Item:*)',
    'mcp__my-notes__wipe-all',
    'WebFetch(domain:bad.example.com)',
    'Agent(explore)',
  ],
}

let host: TestHost
const put = (path: string, value: unknown) => {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, typeof value === 'string' ? value : JSON.stringify(value))
}
beforeAll(async () => {
  host = await startTestHost({ before: (home) => put(join(home, 'config.json'), { rules }) })
  // The adapter runs in this process, and must find none of this machine's own settings.
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries({ ...host.env, PATH: host.root })) vi.stubEnv(name, value)
})
afterAll(async () => {
  vi.unstubAllEnvs()
  await host.stop()
})

/** One run of Copilot, with a folder of settings and a project of its own. */
function copilotWith(flags: string[] = [], variables = {}, program = 'copilot') {
  const sessionId = randomUUID()
  const cwd = join(host.root, sessionId)
  const folder = `${cwd}-settings`
  const transcriptPath = join(folder, 'session-state', sessionId, 'events.jsonl')
  mkdirSync(join(cwd, '.git'), { recursive: true })
  put(transcriptPath, '')
  const env = { ...process.env, COPILOT_HOME: folder, ...runningAs(program, ...flags), ...variables }
  async function send(name: Parameters<typeof captured>[0], more = {}, client = copilot, wake = false) {
    const own = name === 'agentStop' ? { transcriptPath } : {}
    const json = JSON.stringify(captured(name, { sessionId, cwd, timestamp: Date.now(), ...own, ...more }))
    const reply = await answerHook(client, json, wake, { ...ownProcess(), env })
    await reply.confirm?.()
    expect(reply.exitCode).toBeUndefined()
    return reply.stdout as any
  }
  const cards = async () => (await host.person('list', { session: sessionId })).approvals
  async function card() {
    await expect.poll(cards).toHaveLength(1)
    return (await host.person('show', { id: (await cards())[0].id })).approval
  }
  const permit = (toolName: string, toolInput: object) =>
    send('permissionRequest.bash', { toolName, toolInput })
  return {
    sessionId,
    cwd,
    folder,
    send,
    cards,
    card,
    permit,
    before: (toolName: string, toolArgs: unknown) => send('preToolUse.bash', { toolName, toolArgs }),
    log: (type: string, data: object, more = {}) =>
      appendFileSync(transcriptPath, `${JSON.stringify({ type, data, timestamp: new Date(), ...more })}\n`),
    /** What Sayso does with a request for permission: nothing, `allow`, `deny`, or a card, which is then denied. */
    async outcome(toolName: string, toolInput: object) {
      let settled = false
      const reply = permit(toolName, toolInput).finally(() => (settled = true))
      await expect.poll(async () => settled || (await cards()).length > 0).toBe(true)
      if (settled) return (await reply)?.behavior ?? 'nothing'
      await host.person('answer', { id: (await cards())[0].id, decision: 'deny' })
      return reply.then(() => 'card')
    },
  }
}

const sh = (command: string) => ['bash', { command }] as const
const change = (file_path: string, header = '') =>
  ['edit', { file_path, diff: `\ndiff --git a b\n${header}@@ -1,1 +1,1 @@\n-hello\n+bye\n` }] as const
const patch = (path: string) =>
  `*** Begin Patch\n*** Add File: ok.txt\n+x\n*** Delete File: ${path}\n*** End Patch\n`

describe('what Copilot would settle by itself is left to it', () => {
  test.each([
    [[], sh('ls -la | head'), 'nothing'],
    [[], sh('git status'), 'nothing'],
    [[], sh('grep -r TOKEN . && echo $HOME && ps aux'), 'nothing'],
    [[], sh('cat /etc/passwd'), 'card'],
    [[], sh('sed -i s/a/b/ notes.txt'), 'card'],
    [[], sh('git branch -D old'), 'card'],
    [[], sh('ls > list.txt'), 'card'],
    [[], sh('make test'), 'allow'],
    [[], ['powershell', { command: 'Get-ChildItem src' }], 'nothing'],
    [[], ['notes/save', {}], 'card'],
    [[], ['notes/tag', {}], 'allow'],
    [[], ['github-mcp-server/list_issues', {}], 'nothing'],
    [[], ['sayso/notify', {}], 'allow'],
    [[], change('src/a.ts'), 'allow'],
    [[], change('src/a.ts', '--- a/src/a.ts\n+++ b/etc/moved.ts\n'), 'card'],
    [[], ['web_fetch', { url: 'https://docs.example.com/a' }], 'allow'],
    [['--allow-all'], sh('make deploy'), 'nothing'],
    [['--yolo'], change('a.txt'), 'nothing'],
    [['--allow-all-tools'], sh('make test'), 'nothing'],
    [['--allow-all-paths'], sh('make deploy'), 'card'],
    [['--allow-all-paths'], sh('cat /etc/passwd'), 'nothing'],
    [['--allow-all-urls'], ['web_fetch', { url: 'https://example.com' }], 'nothing'],
    [['--allow-url=*.example.com'], ['web_fetch', { url: 'https://example.org' }], 'card'],
    [['--autopilot'], sh('make deploy'), 'nothing'],
    [['--headless'], sh('make deploy'), 'nothing'],
    [['--allow-tool', 'write', 'shell(npm run:*)', '-s'], sh('npm run build > log && ls'), 'nothing'],
    [['--allow-tool=shell(npm run:*)'], sh('npm run build && npm publish'), 'card'],
    [['--allow-tool=write(a.txt),notes(save)'], ['notes/save', {}], 'nothing'],
    [['--allow-tool=write(a.txt)'], change('data.txt'), 'card'],
    [['--allow-all'], sh('rm -rf x'), 'deny'],
    [['--deny-tool', 'shell(make)'], sh('cd . && make test'), 'nothing'],
    [['--deny-tool=write'], change('src/a.ts'), 'nothing'],
    [['--deny-tool=notes'], ['notes/tag', {}], 'nothing'],
    [['--deny-url=example.com'], ['web_fetch', { url: 'https://docs.example.com/a' }], 'nothing'],
    [['--deny-tool=shell(git push)'], sh('make test'), 'card'],
    [['--deny-tool=shell(git push)'], ['sayso/notify', {}], 'allow'],
    [['--deny-tool=sayso'], ['sayso/notify', {}], 'nothing'],
    [['--plan'], sh('make test'), 'card'],
  ] as const)('with %j, %j gets %s', async (flags, [tool, input], expected) => {
    expect(await copilotWith([...flags]).outcome(tool, input)).toBe(expected)
  })

  test('a tool that its server marks as read-only is, whatever its name', async () => {
    const COPILOT_CACHE_HOME = join(host.root, 'cache')
    const tools = [{ name: 'peek', annotations: { readOnlyHint: true } }, { name: 'get_rid' }]
    put(join(COPILOT_CACHE_HOME, 'mcp-tools/a.json'), { serverName: 'notes', tools })
    const agent = copilotWith([], { COPILOT_CACHE_HOME })
    expect(await agent.outcome('notes/peek', {})).toBe('nothing')
    expect(await agent.outcome('notes/get_rid', {})).toBe('card')
  })

  test('its variable counts only when it is on', async () => {
    expect(await copilotWith([], { COPILOT_ALLOW_ALL: ' Yes' }).outcome(...sh('make'))).toBe('nothing')
    expect(await copilotWith([], { COPILOT_ALLOW_ALL: 'false' }).outcome(...sh('make'))).toBe('card')
  })

  test('no allow rule answers when its command line cannot be read', async () => {
    const unseen = copilotWith([], { SAYSO_COPILOT_PID: '99999999' })
    expect(await unseen.outcome(...sh('make test'))).toBe('card')
  })

  test('under a denial, a new allow rule answers no card that waits, in either hook', async () => {
    for (const hook of ['before', 'permit'] as const) {
      const agent = copilotWith(['--deny-tool=shell(curl)'])
      const reply = agent[hook](...sh(hook === 'before' ? 'git push' : 'make'))
      const { id, action } = await agent.card()
      expect(action.alwaysAsk).toBe(true)
      await host.person('answer', { id, decision: 'deny' })
      await reply
    }
  })

  test.each([
    ['--deny-tool=shell(git push)', 'nothing'],
    ['--deny-url=example.com', 'nothing'],
    ['--deny-tool=shell(curl)', 'allow'],
  ])('under %s, a yes to an ask rule skips no denial, and its prompt gets %s', async (flag, expected) => {
    const agent = copilotWith([flag])
    const input = { command: 'git push https://example.com/a' }
    const reply = agent.before(...sh('git push'))
    await host.person('answer', { id: (await agent.card()).id, decision: 'approve', input })
    expect(await reply).toMatchObject({ permissionDecision: undefined, modifiedArgs: input })
    expect(await agent.outcome('bash', input)).toBe(expected)
  })

  test('no allow rule answers beside another permission hook, and the card says what a yes overrules', async () => {
    const agent = copilotWith()
    const hooks = (bash: string) => ({
      version: 1,
      hooks: { permissionRequest: [{ type: 'command', bash }] },
    })
    put(join(agent.folder, 'hooks/sayso.json'), hooks('/data/bin/sayso-launcher hook copilot'))
    expect(await agent.outcome(...sh('make test'))).toBe('allow')
    put(join(agent.cwd, '.github/hooks/policy.json'), hooks('./policy.sh'))
    const reply = agent.permit(...sh('make test'))
    const { id, context } = await agent.card()
    expect(context).toMatch(/another permission hook\. A yes here overrules/)
    await host.person('answer', { id, decision: 'approve' })
    expect(await reply).toEqual({ behavior: 'allow' })
  })

  test('its flags are found under another name, and where only its parent is known', () => {
    const { SAYSO_COPILOT_PID: pid } = runningAs('ghcp', '-p', 'go', '--deny-tool=write')
    expect(commandLineOf({ env: {}, ppid: Number(pid) }).isOwn).toBe(true)
    expect(copilot.isUnattended!({}, Number(pid))).toBe(true)
  })

  test.each([
    [['--continue'], 'nothing'],
    [['--continue', '-p', 'go'], 'card'],
  ])('a conversation that allowed all, resumed with %j, gets %s', async (flags, expected) => {
    const agent = copilotWith(flags)
    agent.log('session.permissions_changed', { allowAllPermissions: true, allowAllPermissionMode: 'on' })
    agent.log('session.resume', {})
    expect(await agent.outcome(...sh('make'))).toBe(expected)
  })

  test('a mode that the person changes while it runs is followed, both ways', async () => {
    const agent = copilotWith()
    agent.log('session.permissions_changed', { allowAllPermissions: true, allowAllPermissionMode: 'on' })
    expect(await agent.outcome(...sh('make'))).toBe('nothing')
    agent.log('session.permissions_changed', { allowAllPermissions: false, allowAllPermissionMode: 'off' })
    expect(await agent.outcome(...sh('make'))).toBe('card')
  })

  test('its saved approvals and denied addresses are honoured, for this project alone', async () => {
    const agent = copilotWith()
    const commands = (name: string) => ({ kind: 'commands', commandIdentifiers: [name] })
    const locations = {
      [agent.cwd]: { tool_approvals: [commands('touch'), { kind: 'write' }] },
      '/srv/other': { tool_approvals: [commands('make')] },
    }
    put(join(agent.folder, 'permissions-config.json'), { locations })
    put(join(agent.folder, 'settings.json'), '\uFEFF// Mine\r\n{"deniedUrls": ["https://docs.example.com"]}')
    agent.log('permission.completed', {
      result: { kind: 'approved-for-session', approval: commands('git add') },
    })
    expect(await agent.outcome(...sh('touch a && git add a'))).toBe('nothing')
    expect(await agent.outcome(...change('a.txt'))).toBe('nothing')
    expect(await agent.outcome(...sh('make test URL=https://docs.example.com'))).toBe('nothing')
    expect(await agent.outcome('web_fetch', { url: 'https://docs.example.com/a' })).toBe('nothing')
    expect(await agent.outcome(...sh('make'))).toBe('card')
  })

  test('a settings file in UTF-16 reads like a clean one', async () => {
    const agent = copilotWith()
    const settings = '\uFEFF{"deniedUrls": ["https://docs.example.com"]}'
    writeFileSync(join(agent.folder, 'settings.json'), settings, 'utf16le')
    expect(await agent.outcome('web_fetch', { url: 'https://docs.example.com/a' })).toBe('nothing')
  })
})

describe.each(['running', 'closed'])('with Sayso %s', (state) => {
  function agentOf() {
    if (state === 'running') return copilotWith()
    const home = join(host.root, 'closed')
    put(join(home, 'config.json'), { rules })
    vi.stubEnv('SAYSO_HOME', home)
    onTestFinished(() => void vi.stubEnv('SAYSO_HOME', host.home))
    return copilotWith()
  }

  test.each([
    ['bash', { command: 'cat .env' }],
    ['bash', '{"command":"rm -rf x"}'],
    ['powershell', { command: 'ls .\\; Remove-Item x' }],
    ['view', { path: '.env' }],
    ['view', { path: 'secrets' }],
    ['str_replace_editor', { command: 'view', path: '.env' }],
    ['grep', { pattern: 'KEY', paths: ['src', '.env'] }],
    ['rg', { pattern: 'KEY', paths: '.env' }],
    ['create', { path: 'locked/a', file_text: 'x' }],
    ['edit', { path: 'locked/a', file_path: 'fine', old_str: 'a', new_str: 'b' }],
    ['apply_patch', patch('locked/a')],
    ['web_fetch', { url: 'https://bad.example.com/' }],
    ['task', { agent_type: 'explore', prompt: 'Look' }],
    ['my-notes-wipe-all', {}],
  ])('a deny rule stops %s %j', async (tool, input) => {
    const agent = agentOf()
    put(join(agent.cwd, 'secrets/key'), '')
    put(join(agent.folder, 'mcp-config.json'), { mcpServers: { my: {}, 'my-notes': {} } })
    expect(await agent.before(tool, input)).toMatchObject({ permissionDecision: 'deny' })
  })

  test('the spellings of its permission hook are stopped too, and an ordinary call is untouched', async () => {
    const agent = agentOf()
    expect(await agent.outcome('my-notes/wipe-all', {})).toBe('deny')
    expect(await agent.outcome(...change('locked/a'))).toBe('deny')
    for (const name of ['bash', 'create', 'edit', 'view', 'notes-save', 'web_fetch'] as const)
      expect(await agent.send(`preToolUse.${name}`)).toBeUndefined()
    expect(await agent.before('view', { path: agent.cwd })).toBeUndefined()
    expect(await agent.before('list_agents', '')).toBeUndefined()
    expect(await agent.outcome(...sh('ls'))).toBe('nothing')
  })
})

test('a yes to a patch answers the prompt for each of its files, once, and for no other change', async () => {
  const agent = copilotWith()
  const update = (path: string) => `*** Update File: ${path}\n@@\n-same\n-hello\n+same\n+bye\n`
  const reply = agent.before(
    'apply_patch',
    `*** Begin Patch\n${update('asked.txt')}${update('b.txt')}*** End Patch\n`,
  )
  await host.person('answer', { id: (await agent.card()).id, decision: 'approve' })
  await reply
  const [tool, input] = change(join(agent.cwd, 'b.txt'))
  expect(await agent.outcome(tool, { ...input, diff: input.diff.replace('+bye', '+other') })).toBe('card')
  expect(await agent.outcome(...change(join(agent.cwd, 'asked.txt')))).toBe('allow')
  expect(await agent.outcome(tool, input)).toBe('allow')
  expect(await agent.outcome(tool, input)).toBe('card')
})

test.each([
  ['edit', { path: 'asked.txt', old_str: 'ello', new_str: 'ey' }, '@@ -1 +1 @@\n-hello you\n+hey you\n'],
  ['create', { path: 'asked.txt', file_text: 'a\n\nb\n' }, 'create file mode 1\n@@ -1 +1 @@\n+a\n+\n+b\n'],
  ['web_fetch', { url: 'https://asked.example.com', raw: true }, undefined],
] as const)('a yes to %s before it runs answers its prompt too', async (tool, input: any, diff) => {
  const agent = copilotWith()
  const reply = agent.before(tool, input)
  await host.person('answer', { id: (await agent.card()).id, decision: 'approve' })
  await reply
  const prompt = diff ? { file_path: join(agent.cwd, input.path), diff } : { url: input.url }
  expect(await agent.outcome(diff ? 'edit' : tool, prompt)).toBe('allow')
})

test('a card has what led up to it, and its note reaches the model once the file is changed', async () => {
  const agent = copilotWith()
  const request = (toolCallId: string, command: string) => [
    { toolCallId, name: 'bash', arguments: { command } },
  ]
  agent.log('user.message', { content: 'Say goodbye' })
  agent.log('assistant.message', { content: '', toolRequests: request('1', 'make lint') })
  agent.log('tool.execution_complete', { toolCallId: '1', success: true, shellExecution: { exitCode: 2 } })
  agent.log('assistant.message', { content: 'A subagent speaks.' }, { agentId: 'other' })
  agent.log('assistant.message', { content: 'The greeting is wrong.' })
  await agent.send('preToolUse.edit')
  const reply = agent.send('permissionRequest.edit')
  const { id, origin } = await agent.card()
  expect(origin).toMatchObject({
    task: 'Say goodbye',
    said: 'The greeting is wrong.',
    recent: [{ tool: 'Bash', text: 'make lint', ok: false }],
  })
  await host.person('answer', { id, decision: 'approve', text: 'Then tag it' })
  expect(await reply).toEqual({ behavior: 'allow' })
  const ran = await agent.send('preToolUse.edit', { toolResult: { resultType: 'success' } })
  expect(ran.additionalContext).toContain('Then tag it')
})

test.each([
  ['preToolUse.ask_user', 'Which colour?'],
  ['preToolUse.exit_plan_mode', '1. Do it'],
  ['notification.permission_prompt', 'touch 2'],
] as const)('%s is one stop, which ends when it works on, and none under -p', async (name, words) => {
  const [agent, unattended] = [copilotWith(), copilotWith(['-p', 'go'])]
  for (const each of [agent, unattended]) {
    expect(await each.send(name)).toBeUndefined()
    await each.send('notification.elicitation_dialog')
  }
  expect(JSON.stringify(await agent.card())).toContain(words)
  await agent.send('postToolUse.bash')
  expect([...(await agent.cards()), ...(await unattended.cards())]).toEqual([])
})

test('a turn that ends in a question is a stop, whose answer wakes it through a notice that still runs', async () => {
  const agent = copilotWith()
  await agent.send('userPromptSubmitted')
  const woken = agent.send(
    'notification.permission_prompt',
    { notification_type: 'shell_completed' },
    copilot,
    true,
  )
  agent.log('assistant.message', { content: 'Should I deploy to staging or production?' })
  await agent.send('agentStop')
  await host.person('answer', { id: (await agent.card()).id, text: 'Staging' })
  expect((await woken).additionalContext).toContain('Staging')
})

test("a subagent's calls are its parent's, and its prompt and its end are no turn", async () => {
  const agent = copilotWith()
  const asSubagent = {
    sessionId: 'kid',
    agentId: 'kid',
    agentType: 'explore',
    parentAgentId: agent.sessionId,
  }
  await agent.send('userPromptSubmitted', { prompt: 'Ship it' })
  await agent.send('userPromptSubmitted', { ...asSubagent, prompt: 'Look around' })
  const reply = agent.send('preToolUse.bash', { ...asSubagent, toolArgs: { command: 'git push' } })
  const { id, origin } = await agent.card()
  expect(origin).toMatchObject({ subagent: 'explore', prompt: 'Ship it' })
  await host.person('answer', { id, decision: 'deny' })
  await reply
  await agent.send('agentStop', asSubagent)
  const { sessions } = await host.person('snapshot')
  expect(sessions.find(({ name }: any) => name === agent.sessionId).agents).toMatchObject([
    { state: 'working' },
  ])
})

test("a project's Claude Code hooks say nothing to Copilot, and name no agent", async () => {
  const agent = copilotWith()
  const asks = { tool_input: { command: 'git push' }, timestamp: '2026-12-25T15:40:34.813Z' }
  for (const name of [
    'PreToolUse.Bash',
    'PermissionRequest.bash',
    'Stop',
    'notification.permission_prompt',
  ] as const)
    for (const wake of [false, true]) expect(await agent.send(name, asks, claudeCode, wake)).toBeUndefined()
  expect((await host.person('snapshot')).sessions.map(({ name }: any) => name)).not.toContain(agent.sessionId)
})

test('only a failure of the turn that is watched is one', () => {
  const agent = copilotWith()
  const transcript = join(agent.folder, 'session-state', agent.sessionId, 'events.jsonl')
  agent.log('session.error', { errorType: 'quota', message: 'No credit' }, { timestamp: new Date(2000) })
  expect(copilot.readFailure!({ client: 'copilot', transcript, id: '1000' })).toEqual({
    code: 'quota',
    message: 'No credit',
  })
  expect(copilot.readFailure!({ client: 'copilot', transcript, id: '3000' })).toBeUndefined()
})

describe('setup', () => {
  function targetFor(inProject: boolean) {
    const root = join(host.root, `it's ${randomUUID()}`)
    vi.stubEnv('COPILOT_HOME', join(root, 'settings'))
    const target = { client: copilot, home: join(root, 'data'), project: inProject ? root : undefined }
    return { root, target, apply: async (remove = false) => (await planSetup(target, remove)).apply() }
  }

  test.each([
    ['prints a reply', `echo '{"behavior":"deny"}'`, '{"behavior":"deny"}\n'],
    ['fails', `echo '{"behavior":"allow"}'; exit 1`, ''],
    ['is killed', 'kill -9 $$', ''],
    ['prints something else', 'echo Welcome; echo {}', ''],
    ['is gone', undefined, ''],
  ])('the hook line ends well when the launcher %s', async (_how, script, stdout) => {
    const { root, target, apply } = targetFor(false)
    await apply()
    const launcher = join(target.home, 'bin/sayso-launcher')
    if (script) writeFileSync(launcher, `#!/bin/sh\n${script}\n`)
    else rmSync(launcher)
    const { hooks } = JSON.parse(readFileSync(join(root, 'settings/hooks/sayso.json'), 'utf8'))
    const ran = spawnSync('/bin/bash', ['--norc', '-c', hooks.permissionRequest[0].bash], {
      encoding: 'utf8',
    })
    expect(ran).toMatchObject({ status: 0, stdout })
  })

  test("a project's own hooks and servers stay, wherever it keeps them", async () => {
    const { root, target, apply } = targetFor(true)
    const own = {
      '.github/copilot/settings.local.json':
        '{\r\n  "hooks": { "preToolUse": [{ "bash": "sayso hook copilot" }] }\r\n}\r\n',
      '.mcp.json': '{\n  "notes": { "command": "notes" }\n}\n',
    }
    for (const [name, text] of Object.entries(own)) put(join(root, name), text)
    await apply()
    expect(Object.keys(JSON.parse(readFileSync(join(root, '.mcp.json'), 'utf8')))).toEqual(['notes', 'sayso'])
    expect(existsSync(join(root, '.github/mcp.json'))).toBe(false)
    expect(await connectionOf(target)).toMatchObject({ state: 'connected' })
    put(join(root, 'settings/settings.json'), { disableAllHooks: true })
    expect(await connectionOf(target)).toMatchObject({ state: 'broken', problem: /disableAllHooks/ })
    await apply(true)
    for (const [name, text] of Object.entries(own)) expect(readFileSync(join(root, name), 'utf8')).toBe(text)
  })
})
