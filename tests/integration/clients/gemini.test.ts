import { randomUUID } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { gemini } from '../../../main/clients/gemini/adapter'
import { answerHook } from '../../../main/clients/hooks/answerHook'
import { connectionOf } from '../../../main/clients/setup/connection'
import { planSetup } from '../../../main/clients/setup/plan'
import { identify } from '../../../main/sdk/identity'
import CAPTURED from '../../cases/more-hook-inputs.json'
import { startTestHost, type TestHost } from '../../support/host'

const rules = {
  allow: ['Bash(git status:*)', 'WebFetch(domain:good.example)'],
  ask: ['Bash(git push:*)', 'Glob(asked/**)'],
  deny: [
    'Bash(rm -rf:*)',
    'PowerShell(Remove-Item:*)',
    'Read(.env)',
    'Read(secrets/**)',
    'Edit(locked/**)',
    'WebFetch(domain:bad.example)',
    'WebSearch',
    'Agent(browser)',
    'Skill(deploy)',
    'mcp__my_notes__wipe',
  ],
}

let host: TestHost
beforeAll(async () => {
  host = await startTestHost({
    before: (home) => writeFileSync(join(home, 'config.json'), JSON.stringify({ rules })),
  })
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries({ ...host.env, PATH: host.root })) vi.stubEnv(name, value)
})
afterAll(async () => {
  vi.unstubAllEnvs()
  await host.stop()
})

function write(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

function conversation() {
  const id = randomUUID()
  const cwd = join(host.root, id)
  const transcript_path = join(cwd, 'tmp/chats/session.jsonl')
  write(transcript_path, '')
  const cards = async (all = false) => (await host.person('list', { session: id, all })).approvals
  const show = async (card: { id: string }) => (await host.person('show', { id: card.id })).approval
  return {
    id,
    cwd,
    cards,
    show,
    async send(name: keyof typeof CAPTURED.gemini, more: object = {}): Promise<any> {
      const input = { ...CAPTURED.gemini[name], session_id: id, cwd, transcript_path, ...more }
      const { stdout, stderr, exitCode, confirm } = await answerHook(gemini, JSON.stringify(input), false)
      expect({ stderr, exitCode }).toEqual({})
      await confirm?.()
      return stdout
    },
    /** Adds to its transcript. */
    record: (...lines: object[]) =>
      appendFileSync(transcript_path, lines.map((line) => `${JSON.stringify(line)}\n`).join('')),
    async card() {
      await expect.poll(() => cards()).toHaveLength(1)
      return show((await cards())[0])
    },
  }
}

const BEFORE = 'BeforeTool.run_shell_command'
const AFTER = 'AfterTool.run_shell_command'
const PROMPT = 'Notification.run_shell_command'
const shell = (command: string, more = {}) => ({ tool_input: { command, ...more } })
const promptFor = (command: string) => ({ details: { type: 'exec', command } })
const typed = (text: string) => ({ id: randomUUID(), type: 'user', content: [{ text }] })
const wrote = (content: string, toolCalls?: object[], id: string = randomUUID()) => ({
  id,
  type: 'gemini',
  content,
  toolCalls,
})
const called = (command: string, status: string, response?: object) => ({
  id: command,
  name: 'run_shell_command',
  args: { command },
  status,
  result: response && [{ functionResponse: { response } }],
})

describe('one rule serves all', () => {
  const mcp_context = { server_name: 'my_notes', tool_name: 'wipe' }
  test.each<[string, object, object?]>([
    ['run_shell_command', { command: 'ls && rm -rf x' }],
    ['run_shell_command', { command: 'cat key', dir_path: 'secrets', workdir: '/tmp' }],
    ['run_shell_command', { command: 'ls .\\; Remove-Item x' }, { cwd: 'C:\\work' }],
    ['read_file', { file_path: '.env' }],
    ['read_file', { file_path: '@.env' }],
    ['read_file', { file_path: '%2Eenv' }],
    ['read_many_files', { include: ['README.md', 'sub\\.env'] }],
    ['read_many_files', { include: ['secrets/**'] }],
    ['read_many_files', { include: ['**/{.env,README.md}'] }],
    ['glob', { pattern: '*.pem', dir_path: 'secrets', path: 'src' }],
    ['grep_search', { pattern: 'KEY', dir_path: 'secrets' }],
    ['grep_search', { pattern: 'KEY', dir_path: '.env' }],
    ['grep_search', { pattern: 'KEY', include_pattern: '.env' }],
    ['list_directory', { dir_path: 'secrets' }],
    ['write_file', { file_path: 'locked/a.txt', content: 'x' }],
    ['replace', { file_path: 'locked/a.txt', old_string: 'a', new_string: 'b' }],
    ['web_fetch', { prompt: 'Compare https://good.example/a with https://bad.example/b' }],
    ['web_fetch', { url: 'https://bad.example/b' }],
    ['google_web_search', { query: 'anything' }],
    ['invoke_agent', { agent_name: 'browser', prompt: 'Go' }],
    ['activate_skill', { name: 'deploy' }],
    ['mcp_my_notes_wipe', {}, { mcp_context }],
  ])('%s %j is denied', async (tool_name, tool_input, more) => {
    expect(await conversation().send(BEFORE, { tool_name, tool_input, ...more })).toEqual({
      decision: 'deny',
      reason: expect.stringContaining('is denied by the rule'),
    })
  })

  test('each call that was captured, and a search of the whole folder, is left alone', async () => {
    const agent = conversation()
    const names = Object.keys(CAPTURED.gemini).filter((name) => /^BeforeTool\.(?!ask|exit)/.test(name))
    expect(names).toHaveLength(7)
    for (const name of names) expect(await agent.send(name as typeof BEFORE)).toBeUndefined()
    for (const tool_name of ['grep_search', 'glob'])
      expect(await agent.send(BEFORE, { tool_name, tool_input: { pattern: '*.ts' } })).toBeUndefined()
    const sources = {
      tool_name: 'read_many_files',
      tool_input: { include: ['**/*.ts', 'docs/*.{md,txt}', '{{name}}/a.py'] },
    }
    expect(await agent.send(BEFORE, sources)).toBeUndefined()
    expect(await agent.cards(true)).toEqual([])
  })

  test('a pattern that seems to pick a denied file is asked about', async () => {
    const agent = conversation()
    const reply = agent.send(BEFORE, { tool_name: 'read_many_files', tool_input: { include: ['.e*'] } })
    await host.person('answer', { id: (await agent.card()).id, decision: 'deny' })
    expect(await reply).toMatchObject({ decision: 'deny' })
  })

  test('a domain allows a fetch only if every address is in it', async () => {
    const check = async (prompt: string) =>
      (await host.agent('check', { tool: 'web_fetch', input: { prompt } })).verdict
    expect(await check('https://good.example/a https://good.example/b')).toBe('allow')
    expect(await check('https://good.example/a https://other.example/b')).toBe('ask')
  })

  test('deny and ask rules hold with no host, and any other call goes on', async () => {
    const closed = join(host.root, 'closed')
    write(join(closed, 'config.json'), JSON.stringify({ rules }))
    vi.stubEnv('SAYSO_HOME', closed)
    const agent = conversation()
    const decisions = []
    for (const command of ['rm -rf x', 'git push', 'make'])
      decisions.push((await agent.send(BEFORE, shell(command)))?.decision)
    vi.stubEnv('SAYSO_HOME', host.home)
    expect(decisions).toEqual(['deny', 'deny', undefined])
  })
})

describe('its own prompt', () => {
  test.each([
    ['run_shell_command', 'Run touch 1'],
    ['write_file', 'Write /home/dev/project/b.txt'],
    ['replace', 'Edit /home/dev/project/a.txt'],
    ['web_fetch', 'Fetch http://example.com/page'],
    ['mcp_notes_save', 'Use save from notes'],
    ['ask_user', 'Which colour? - Red - Blue'],
    ['exit_plan_mode', 'Approve this plan? # Add a login'],
  ] as const)('for %s is one stop, which ends when that call has run', async (tool, title) => {
    const agent = conversation()
    write(join(agent.cwd, 'tmp', agent.id, 'plans/plan.md'), '\uFEFF# Add a login\n')
    const ran = (call: object) =>
      agent.send(AFTER, { ...call, session_id: agent.id, cwd: agent.cwd, hook_event_name: 'AfterTool' })
    await agent.send(BEFORE, shell('ls'))
    await agent.send(BEFORE, shell('pwd'))
    await agent.send(`BeforeTool.${tool}`)
    expect(await agent.send(`Notification.${tool}`)).toBeUndefined()
    await ran(shell('ls'))
    expect(await agent.card()).toMatchObject({ stop: 'terminal', title })
    await ran(CAPTURED.gemini[`BeforeTool.${tool}`])
    expect(await agent.cards(true)).toMatchObject([{ status: 'withdrawn' }])
  })

  test('of any other kind is a stop in its own words, until the agent moves on', async () => {
    const agent = conversation()
    await agent.send('Notification.enter_plan_mode')
    expect((await agent.card()).title).toMatch(/^Enter Plan Mode This will restrict/)
    await agent.send('BeforeAgent')
    expect(await agent.cards()).toEqual([])
  })

  test('comes with what led up to it', async () => {
    const agent = conversation()
    const failed = {
      output: '<untrusted_context>\nOutput: no\nExit Code: 3\nProcess Group PGID: 9\n</untrusted_context>',
    }
    agent.record(
      typed('<session_context>\nToday</session_context>'),
      typed('Fix the build'),
      wrote('', [called('make', 'scheduled')], 'first'),
      wrote('', [called('make', 'success', failed), called('ls', 'success', { output: 'a' })], 'first'),
      { $set: { lastUpdated: 'now' } },
      wrote('A file is missing.', [called('touch 1', 'scheduled')]),
    )
    await agent.send(PROMPT)
    expect((await agent.card()).origin).toMatchObject({
      task: 'Fix the build',
      said: 'A file is missing.',
      recent: [
        { tool: 'run_shell_command', text: 'make', ok: false },
        { tool: 'run_shell_command', text: 'ls', ok: true },
      ],
    })
  })
})

describe('a yes to an ask rule', () => {
  async function approved(call: object, answer: object = {}) {
    const agent = conversation()
    const asking = agent.send(BEFORE, call)
    const card = await agent.card()
    expect((await host.person('answer', { id: card.id, decision: 'approve', ...answer })).ok).toBe(true)
    return { agent, reply: await asking, record: () => agent.show(card) }
  }

  test('counts as run only once the tool has run, and its note reaches the model then', async () => {
    const { agent, reply, record } = await approved(shell('git push'), { text: 'Tag it too' })
    expect(reply).toBeUndefined()
    await agent.send(PROMPT, promptFor('git push'))
    expect(await agent.card()).toMatchObject({ stop: 'terminal', title: 'Run git push' })
    expect((await record()).ran).toBeUndefined()
    expect((await agent.send(AFTER, shell('git push'))).hookSpecificOutput.additionalContext).toContain(
      'Tag it too',
    )
    expect((await record()).ran).toBe(true)
  })

  test.each(['BeforeAgent', 'AfterAgent', 'SessionEnd'] as const)(
    'that is declined in the terminal did not run, as %s shows',
    async (next) => {
      const { agent, record } = await approved(shell('git push'))
      await agent.send(PROMPT, promptFor('git push'))
      const error = '[Operation Cancelled] Reason: User denied execution.'
      agent.record(typed('Push'), wrote('', [called('git push', 'cancelled', { error })]))
      await agent.send(next)
      expect(await record()).toMatchObject({ ran: false, notRunBecause: 'It was declined in the terminal.' })
      expect(await agent.cards()).toEqual([])
    },
  )

  test('with an edit replaces the whole input, keeps the folder, and is followed to its end', async () => {
    const edit = { input: { command: 'git push -n' } }
    const { agent, reply, record } = await approved(shell('git push', { dir_path: 'api' }), edit)
    const { tool_input } = reply.hookSpecificOutput
    expect(tool_input).toEqual({ command: 'git push -n', dir_path: 'api' })
    await agent.send(AFTER, { tool_input })
    expect((await record()).ran).toBe(true)
  })

  test("with an edit gives a renamed field back under Gemini's name", async () => {
    const call = { tool_name: 'glob', tool_input: { pattern: '*', dir_path: 'asked' } }
    const { reply } = await approved(call, { input: { pattern: '*.md', path: 'docs' } })
    expect(reply.hookSpecificOutput.tool_input).toEqual({ pattern: '*.md', dir_path: 'docs' })
  })
})

describe('a turn', () => {
  test('hears of a message after a tool, since nothing reaches the model before one', async () => {
    const agent = conversation()
    await agent.send('BeforeAgent')
    await host.person('message', { session: agent.id, text: 'Tag it too' })
    expect(await agent.send(BEFORE)).toBeUndefined()
    expect((await agent.send(AFTER)).hookSpecificOutput.additionalContext).toContain('Tag it too')
  })

  test('that ends by asking is a stop with its last message alone, and the reply comes with the next prompt', async () => {
    const agent = conversation()
    agent.record(typed('Go'), wrote('Looking.'), wrote('Shall I push?'))
    await agent.send('AfterAgent', { prompt_response: 'Looking.\nShall I push?' })
    const stop = await agent.card()
    expect(stop).toMatchObject({ stop: 'question', detail: 'Shall I push?', replyWaits: true })
    await host.person('answer', { id: stop.id, text: 'To the fork only' })
    expect((await agent.send('BeforeAgent')).hookSpecificOutput.additionalContext).toContain(
      'To the fork only',
    )
  })

  test('that fails is an error stop', async () => {
    const agent = conversation()
    agent.record(
      typed('Go'),
      { id: 'e', type: 'error', content: '[API Error: 429]' },
      { id: 'i', type: 'info', content: 'It failed.' },
    )
    await agent.send('AfterAgent', { prompt_response: '[no response text]' })
    expect(await agent.card()).toMatchObject({ stop: 'error', title: 'Stopped: the rate limit was reached' })
  })

  test('names the programs that it starts, which are not told the conversation', async () => {
    const agent = conversation()
    await agent.send('SessionStart')
    const { agents } = await host.person('agents', { session: agent.id })
    expect(agents).toMatchObject([{ name: identify({ env: { ...host.env, GEMINI_CLI: '1' } }).agent }])
  })
})

describe('setup', () => {
  const folder = () => join(host.env.HOME!, '.gemini')
  const settings = (at = folder()) => JSON.parse(readFileSync(join(at, 'settings.json'), 'utf8'))
  const target = (project?: string) => ({ client: gemini, home: host.home, project })
  const setUp = async (project?: string, remove = false) => (await planSetup(target(project), remove)).apply()
  beforeEach(() => rmSync(folder(), { recursive: true, force: true }))

  test('waits in milliseconds, trusts only its own server, and installs no policy', async () => {
    await setUp()
    const { hooks, mcpServers, ...rest } = settings()
    expect(hooks.BeforeTool[0].hooks[0].timeout).toBeGreaterThan(86_400_000)
    expect(hooks.BeforeTool[0].hooks[0].timeout).toBeLessThan(2 ** 31)
    expect(mcpServers).toEqual({ sayso: expect.objectContaining({ trust: true }) })
    expect(rest).toEqual({})
    expect(existsSync(join(folder(), 'policies'))).toBe(false)
  })

  test("does not trust its server over the person's own denial", async () => {
    write(
      join(folder(), 'policies/mine.toml'),
      '[[rule]]\nmcpName = "*"\ntoolName = "*"\ndecision = "deny"\npriority = 10\n',
    )
    await setUp()
    expect(settings().mcpServers.sayso).not.toHaveProperty('trust')
  })

  test("keeps the person's own hooks and servers in a project, and gives the file back", async () => {
    const project = join(host.root, randomUUID())
    const mine = {
      hooks: { BeforeTool: [{ matcher: '*', hooks: [{ type: 'command', command: 'mine' }] }] },
      mcpServers: {},
    }
    const text = `${JSON.stringify(mine, null, '\t')}\n`.replaceAll('\n', '\r\n')
    write(join(project, '.gemini/settings.json'), text)
    await setUp(project)
    expect(settings(join(project, '.gemini')).hooks.BeforeTool).toHaveLength(2)
    expect(existsSync(folder())).toBe(false)
    await setUp(project, true)
    expect(readFileSync(join(project, '.gemini/settings.json'), 'utf8')).toBe(text)
    expect(existsSync(join(project, 'GEMINI.md'))).toBe(false)
  })

  test.each([
    [{ hooksConfig: { enabled: false } }, 'hooksConfig.enabled'],
    [{ hooksConfig: { disabled: ['sayso'] } }, 'hooksConfig.disabled'],
    [{ mcp: { excluded: ['sayso'] } }, 'mcp.excluded'],
    [{ mcp: { allowed: ['other'] } }, 'mcp.allowed'],
  ])('leaves %j alone, and says that it is in the way', async (own, named) => {
    write(join(folder(), 'settings.json'), JSON.stringify(own))
    await setUp()
    expect(settings()).toMatchObject(own)
    expect(await connectionOf(target())).toMatchObject({
      state: 'broken',
      problem: expect.stringContaining(named),
    })
  })
})
