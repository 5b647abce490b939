import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import type { Step } from '../clients/fakeModel'
import { type Machine, startMachine } from '../clients/machine'
import { openTerminal } from '../clients/terminalUi'
import { opencodeKit, withPluginPackage } from './opencodeKit'

const bash = (command: string, after?: string) => ({
  tool: 'bash',
  input: { command, description: 'Do it' },
  after,
})
const TOUCH = bash('touch ran.txt')
const RULES = {
  allow: ['Bash(mkdir:*)', 'Bash(cp:*)', 'Edit(docs/**)'],
  ask: ['Bash(git init:*)'],
  deny: ['Bash(rm:*)', 'Read(.env)', 'Edit(vendor/**)', 'mcp__sayso__withdraw'],
}
const ANSWERED_THERE = { status: 'withdrawn', statusLine: expect.stringMatching(/answered in the terminal/i) }
const COLOUR = {
  question: 'Which colour?',
  header: 'Colour',
  options: [
    { label: 'Red', description: 'Warm' },
    { label: 'Blue (Recommended)', description: 'Cool' },
  ],
}

let machine: Machine
const cardNow = async ({ id }: any) => (await machine.person('show', { id })).approval
const answer = async ({ id }: any, how: object) =>
  expect(await machine.person('answer', { id, ...how })).toMatchObject({ ok: true })
const hears = (words: string) => expect.poll(machine.model.lastHeard).toContain(words)
const cardCount = async () => (await machine.person('list', { all: true })).approvals.length

describe('opencode serve, asking', () => {
  let url: string
  let session: string
  const get = (path: string) => machine.fetchJson(url + path, {})
  const post = (path: string, body: object = {}) =>
    machine.fetchJson(url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
  // It still lists the prompts of a turn that was aborted.
  const prompts = async () => (await get('/permission')).filter(({ sessionID }: any) => sessionID === session)
  const idle = () => expect.poll(() => get('/session/status')).toEqual({})
  const start = (steps: Step[], more = {}) => {
    machine.model.play(...steps)
    return post(`/session/${session}/message`, { parts: [{ type: 'text', text: 'Tidy up' }], ...more })
  }
  const turn = (...steps: Step[]) => start(steps)

  beforeAll(async () => {
    machine = await startMachine(
      opencodeKit({ permission: { bash: { 'mkdir forbidden': 'deny', 'echo *': 'allow' } } }),
    )
    writeFileSync(join(machine.project, '.env'), 'KEY=made-up-secret\n')
    await machine.run(['git', 'init'])
    await machine.startHost(RULES)
    expect(await machine.sayso('setup', 'opencode', '--ask')).toMatchObject({ applied: true })
    const server = machine.start(['opencode', 'serve', '--port', '0'], {
      OPENCODE_EXPERIMENTAL_PLAN_MODE: '1',
    })
    let said = ''
    server.stdout!.on('data', (text) => (said += text))
    url = await vi.waitUntil(() => /http:\S+/.exec(said)?.[0], { timeout: 60_000 })
  })
  afterAll(() => machine.stop())
  beforeEach(async () => {
    if (session) await post(`/session/${session}/abort`)
    if (session) await machine.fetchJson(`${url}/session/${session}`, { method: 'DELETE' })
    await expect
      .poll(async () => (await machine.person('list')).approvals)
      .not.toContainEqual(expect.objectContaining({ status: 'waiting' }))
    rmSync(join(machine.project, 'ran.txt'), { force: true })
    session = (await post('/session')).id
  })

  test('a yes runs the command, and its card has the context', async () => {
    const done = turn(bash('echo hello'), bash('touch ran.txt', 'Now the file.'))
    const card = await machine.nextCard()
    expect((await cardNow(card)).origin).toMatchObject({
      client: 'OpenCode',
      task: 'Tidy up',
      said: 'Now the file.',
      recent: [{ tool: 'Bash', text: 'echo hello', ok: true }],
    })
    expect(await prompts()).toHaveLength(1)
    await answer(card, { decision: 'approve', text: 'Mind the gap' })
    await done
    expect(machine.has('ran.txt')).toBe(true)
    expect(machine.model.lastHeard()).toContain('Mind the gap')
    expect(await cardNow(card)).toMatchObject({ status: 'approved', ran: true })
  })

  test('a no does not, and the model goes on with the note', async () => {
    const done = turn(TOUCH)
    await answer(await machine.nextCard(), { decision: 'deny', text: 'Not today' })
    await done
    expect(machine.has('ran.txt')).toBe(false)
    expect(machine.model.lastHeard()).toContain('Not today')
  })

  test.each(['once', 'reject'])('its own dialog answers first with %s', async (reply) => {
    const done = turn(TOUCH)
    const card = await machine.nextCard()
    await post(`/permission/${(await prompts())[0].id}/reply`, { reply })
    await done
    await expect.poll(() => cardNow(card)).toMatchObject(ANSWERED_THERE)
    expect(machine.has('ran.txt')).toBe(reply === 'once')
  })

  test("an allow rule answers, but lifts neither a denial of OpenCode's nor plan mode's", async () => {
    const before = await cardCount()
    const write = (name: string) => ({ tool: 'write', input: { filePath: `docs/${name}`, content: 'x' } })
    await turn(bash('mkdir made'), bash('mkdir forbidden'), write('built.md'))
    await start([write('planned.md')], { agent: 'plan' })
    expect(['made', 'forbidden', 'docs/built.md', 'docs/planned.md'].filter(machine.has)).toEqual([
      'made',
      'docs/built.md',
    ])
    expect(await cardCount()).toBe(before)
  })

  test('a command that leaves the project makes one card, whatever rule covers it', async () => {
    const before = await cardCount()
    writeFileSync(join(machine.home, 'outside.txt'), 'x')
    const done = turn(bash('cp ../outside.txt ran.txt'))
    const card = await machine.nextCard()
    expect((await cardNow(card)).context).toContain('outside the project')
    await answer(card, { decision: 'approve' })
    await done
    expect([machine.has('ran.txt'), await cardCount()]).toEqual([true, before + 1])
  })

  test.each([
    ['read', { filePath: '.env' }],
    ['grep', { pattern: 'KEY', include: '.env' }],
    ['bash', { command: 'echo $(cat .env)', description: 'Look' }],
    ['sayso_withdraw', { id: 'x' }],
  ])('a deny rule stops %s', async (tool, input) => {
    await turn({ tool, input })
    expect(machine.model.lastHeard()).toMatch(/Read\(\.env\)|mcp__sayso__withdraw/)
    expect(machine.model.lastHeard()).not.toContain('made-up-secret')
  })

  test('an edit or a patch is a card with its file, and a rule sees into a patch', async () => {
    writeFileSync(join(machine.project, 'a.txt'), 'hello\n')
    const edited = turn({ tool: 'edit', input: { filePath: 'a.txt', oldString: 'hello', newString: 'bye' } })
    const card = await machine.nextCard()
    expect(card.title).toContain('a.txt')
    await answer(card, { decision: 'approve' })
    await edited
    expect(readFileSync(join(machine.project, 'a.txt'), 'utf8')).toBe('bye\n')

    const add = (file: string) => ({
      tool: 'apply_patch',
      input: { patchText: `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch` },
    })
    await start([add('docs/patched.md'), add('vendor/x')], {
      model: { providerID: 'fake', modelID: 'gpt-5' },
    })
    expect(['docs/patched.md', 'vendor/x'].filter(machine.has)).toEqual(['docs/patched.md'])
    expect(machine.model.lastHeard()).toContain('Edit(vendor/**)')
  })

  test("an ask rule's card can be edited, and OpenCode's own prompt then makes no second one", async () => {
    const before = await cardCount()
    const done = turn(bash('git init asked', 'A new repository.'))
    const card = await machine.nextCard()
    expect((await cardNow(card)).origin.said).toBe('A new repository.')
    await answer(card, { decision: 'approve', input: { command: 'git init edited' } })
    await done
    expect(['asked', 'edited'].filter(machine.has)).toEqual(['edited'])
    expect(machine.model.lastHeard()).toContain('They edited it')
    expect([(await cardNow(card)).ran, await cardCount()]).toEqual([true, before + 1])
  })

  test.each(['touch ran.txt', 'git init ran.txt'])('an abort withdraws the card for %s', async (command) => {
    const done = turn(bash(command))
    const card = await machine.nextCard()
    await post(`/session/${session}/abort`)
    await done
    await expect.poll(() => cardNow(card)).toMatchObject({ status: 'withdrawn' })
    expect((await cardNow(card)).statusLine).toContain('stopped waiting')
    expect(machine.has('ran.txt')).toBe(false)
  })

  test('a question is answered', async () => {
    const done = turn({ tool: 'question', input: { questions: [COLOUR] } })
    await answer(await machine.nextCard(), { picks: ['Blue'], text: 'But pale' })
    await done
    expect(machine.model.lastHeard()).toMatch(/=\\"Blue \(Recommended\).*But pale/)
  })

  test('words about a plan leave it in plan mode, and a yes ends that', async () => {
    const EXIT = { tool: 'plan_exit', input: {} }
    const agent = async () => (await get(`/session/${session}/message`)).at(-1).info.agent
    const done = start([EXIT, EXIT], { agent: 'plan' })
    const first = await machine.nextCard()
    await answer(first, { text: 'Add tests' })
    await done
    await hears('Add tests')
    const second = await machine.nextCard()
    expect(await agent()).toBe('plan')
    await answer(second, { decision: 'approve' })
    await expect.poll(agent).toBe('build')
    await idle()
  })

  test('a turn that ends in a question is a stop, and the reply wakes it', async () => {
    await turn({ say: 'Shall I deploy it now?' })
    const card = await machine.nextCard()
    machine.model.play()
    await answer(card, { text: 'Wait until Monday' })
    await hears('Wait until Monday')
    await idle()
  })

  test('a failed turn is a stop', async () => {
    await turn({ fail: 400 })
    expect(JSON.stringify(await cardNow(await machine.nextCard()))).toContain('Made-up failure')
  })

  test("a subagent's prompt, a shell command and an MCP call are all the one agent's", async () => {
    const done = turn(
      { tool: 'task', input: { subagent_type: 'general', description: 'Help', prompt: 'Make it' } },
      bash(`${machine.saysoCommand} notify --title 'From the shell' --ui approve --wait 0`),
      { say: 'Made.' },
      { tool: 'sayso_notify', input: { title: 'From MCP', ui: 'approve', waitMs: 0 } },
    )
    const card = await machine.nextCard()
    expect((await cardNow(card)).origin).toMatchObject({ subagent: 'general', task: 'Tidy up' })
    await answer(card, { decision: 'approve' })
    await done
    const cards = (await machine.person('list')).approvals.filter(({ title }: any) => /^From/.test(title))
    expect(
      cards.map(({ agent }: any) => agent),
      machine.model.lastHeard(),
    ).toEqual([card.agent, card.agent])
    for (const each of cards) await answer(each, { decision: 'deny' })
  })

  test('doctor finds it in order', async () => {
    const { checks } = await machine.sayso('doctor')
    expect(checks.filter(({ name }: any) => /OpenCode/.test(name)).map(({ state }: any) => state)).toEqual([
      'ok',
      'ok',
    ])
  })

  test('with the host dead, a deny rule holds and its own dialog still asks', async () => {
    await machine.killHost()
    const done = turn(bash('rm -r .git'), TOUCH)
    await expect.poll(prompts).toMatchObject([{ patterns: ['touch ran.txt'] }])
    await post(`/permission/${(await prompts())[0].id}/reply`, { reply: 'once' })
    await done
    expect(['.git', 'ran.txt'].filter(machine.has)).toEqual(['.git', 'ran.txt'])
    expect(machine.model.lastHeard()).toContain('Bash(rm:*)')
  })
})

describe('opencode run, as it comes', () => {
  async function runsUnasked(file: string) {
    machine.model.play(bash(`touch ${file}`), { say: 'Shall I go on?' })
    expect(await machine.run(['opencode', 'run', 'go'])).toMatchObject({
      code: 0,
      stdout: 'Shall I go on?\n',
    })
    expect(machine.has(file)).toBe(true)
    expect(machine.model.lastHeard()).not.toContain('Sayso could not')
  }
  beforeAll(async () => {
    machine = await startMachine(opencodeKit())
    withPluginPackage(join(machine.project, '.opencode'))
    await machine.startHost(RULES)
    expect((await machine.sayso('setup', 'opencode', '--project')).steps.join()).toContain('without asking')
  })
  afterAll(() => machine.stop())

  test('an ordinary call is untouched and makes no card, and the agent ends', async () => {
    await runsUnasked('open.txt')
    expect(await cardCount()).toBe(0)
    await expect
      .poll(async () => (await machine.person('agents')).agents)
      .toMatchObject([{ client: 'OpenCode', state: 'gone' }])
  })

  test('a message that comes too late for one run reaches the next', async () => {
    machine.model.play(bash('git init asked'))
    const run = machine.run(['opencode', 'run', 'go'])
    const card = await machine.nextCard()
    await machine.person('message', { session: card.session, agent: card.agent, text: 'Tag it too' })
    await answer(card, { decision: 'deny' })
    await run
    await machine.run(['opencode', 'run', '--continue', 'go on'])
    expect(machine.model.lastHeard()).toContain('Tag it too')
  })

  test('an ordinary call is untouched with Sayso closed', async () => {
    await machine.killHost()
    await runsUnasked('closed.txt')
  })

  test('and with Sayso removed', async () => {
    rmSync(join(machine.home, 'data'), { recursive: true })
    await runsUnasked('removed.txt')
  })
})

describe('its terminal UI', () => {
  beforeAll(async () => {
    machine = await startMachine(opencodeKit({ permission: { bash: 'ask' } }))
    await machine.startHost()
    await machine.sayso('setup', 'opencode')
  })
  afterAll(() => machine.stop())

  test('either place answers, a reply wakes it, and quitting ends the agent', async () => {
    const terminal = await openTerminal(machine, ['opencode'])
    await expect.poll(terminal.screen).toContain('Ask anything')
    await terminal.prompt('Make the files', bash('touch first.txt'), bash('touch second.txt'), {
      say: 'Shall I go on?',
    })
    const first = await machine.nextCard()
    await terminal.sees('Permission required')
    await answer(first, { decision: 'approve' })
    await expect.poll(() => machine.has('first.txt')).toBe(true)

    const second = await machine.nextCard()
    await terminal.closeDialog('Permission required')
    await expect.poll(() => cardNow(second)).toMatchObject(ANSWERED_THERE)
    await terminal.sees('Shall I go on?')
    expect(machine.has('second.txt')).toBe(true)

    machine.model.play({ say: 'Going on.' })
    await answer(await machine.nextCard(), { text: 'Please do' })
    await terminal.sees('Going on.')
    expect(machine.model.lastHeard()).toContain('Please do')
    await expect.poll(terminal.screen).not.toContain('esc interrupt')
    await terminal.tmux('send-keys', 'C-c')
    await expect.poll(async () => (await machine.person('agents')).agents).toMatchObject([{ state: 'gone' }])
  })
})
