import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import type { Step } from '../clients/fakeModel'
import { type Machine, startMachine } from '../clients/machine'
import { openTerminal } from '../clients/terminalUi'
import { copilotKit } from './copilotKit'

const RULES = {
  allow: ['Bash(touch allowed.txt)'],
  ask: ['Bash(touch asked.txt)', 'Edit(asked.md)'],
  deny: ['Bash(touch denied.txt)', 'Read(.env)'],
}
const FILES = ['ran.txt', 'allowed.txt', 'asked.txt', 'denied.txt', 'edited.txt', 'asked.md']

let machine: Machine
const bash = (command: string, after?: string) => ({
  tool: 'bash',
  input: { command, description: 'Do it' },
  after,
})
const go = (moves: Step[], ...flags: string[]) => {
  machine.model.play(...moves)
  return machine.run(['copilot', '-p', 'Make the file', ...flags])
}
const answer = async (how: object) => machine.person('answer', { id: (await machine.nextCard()).id, ...how })
const cardCount = async () => (await machine.person('list', { all: true })).approvals.length

beforeAll(async () => {
  machine = await startMachine(copilotKit())
  await machine.run(['git', 'init'])
  writeFileSync(join(machine.project, '.env'), 'made-up-secret')
  await machine.startHost(RULES)
  expect(await machine.sayso('setup', 'copilot', '--yes')).toMatchObject({ ok: true })
})
beforeEach(() => {
  for (const file of FILES) rmSync(join(machine.project, file), { force: true })
})
afterAll(() => machine.stop())

test('doctor finds all in place', async () => {
  const { checks } = await machine.sayso('doctor')
  const own = checks.filter(({ name }: any) => name.startsWith('Copilot'))
  expect(own.map(({ state }: any) => state)).toEqual(['ok', 'ok'])
})

test('a yes runs the command, and its card says what led up to it', async () => {
  const run = go([bash('ls'), bash('touch ran.txt', 'It is missing.')])
  const { approval } = await machine.person('show', { id: (await machine.nextCard()).id })
  expect(approval.agent).toMatch(/^copilot-/)
  expect(approval.origin).toMatchObject({
    client: 'Copilot CLI',
    task: 'Make the file',
    said: 'It is missing.',
    recent: [{ tool: 'Bash', text: 'ls', ok: true }],
  })
  await answer({ decision: 'approve', text: 'Then tag it' })
  await run
  expect(machine.has('ran.txt')).toBe(true)
  expect(machine.model.lastHeard()).toContain('Then tag it')
})

test('a no does not, and its note reaches the model', async () => {
  const run = go([{ tool: 'create', input: { path: join(machine.project, 'ran.txt'), file_text: 'x' } }])
  await answer({ decision: 'deny', text: 'Not on a Friday' })
  await run
  expect(machine.has('ran.txt')).toBe(false)
  expect(machine.model.lastHeard()).toContain('Not on a Friday')
})

test('an edit runs in place of what an ask rule stopped, with one card', async () => {
  const run = go([bash('touch asked.txt')])
  await answer({ decision: 'approve', input: { command: 'touch edited.txt', description: 'Do it' } })
  await run
  expect([machine.has('asked.txt'), machine.has('edited.txt')]).toEqual([false, true])
})

test('so does an edited patch', async () => {
  const patch = (line: string) => `*** Begin Patch\n*** Add File: asked.md\n+${line}\n*** End Patch\n`
  const run = go([{ tool: 'apply_patch', input: { input: patch('theirs') } }], '--model', 'gpt-5.4')
  await answer({ decision: 'approve', input: { command: patch('mine') } })
  await run
  expect(readFileSync(join(machine.project, 'asked.md'), 'utf8')).toBe('mine\n')
})

test('a yes to a change that an ask rule stopped is asked for once', async () => {
  const path = join(machine.project, 'asked.md')
  const run = go([
    { tool: 'create', input: { path, file_text: 'hello world' } },
    { tool: 'edit', input: { path, old_str: 'hello', new_str: 'bye' } },
  ])
  await answer({ decision: 'approve' })
  await answer({ decision: 'approve' })
  await run
  expect(readFileSync(path, 'utf8')).toBe('bye world')
})

test.each(['--allow-all', '--allow-all-tools', '--allow-tool=shell(touch)'])(
  'under %s nobody is asked, and deny rules hold',
  async (flag) => {
    const before = await cardCount()
    await go([bash('touch ran.txt'), bash('touch denied.txt')], flag)
    expect([machine.has('ran.txt'), machine.has('denied.txt')]).toEqual([true, false])
    expect(await cardCount()).toBe(before)
  },
)

test('an allow rule answers, but never against --deny-tool', async () => {
  await go([bash('touch allowed.txt')], '--deny-tool', 'shell(touch)')
  expect(machine.has('allowed.txt')).toBe(false)
  await go([bash('touch allowed.txt')])
  expect(machine.has('allowed.txt')).toBe(true)
})

test.each([
  ['shell(touch)', false],
  ['shell(curl)', true],
])('a yes to an ask rule under --deny-tool %s is asked for once, and runs it: %s', async (denied, runs) => {
  const run = go([bash('touch asked.txt')], '--deny-tool', denied)
  await answer({ decision: 'approve' })
  await run
  expect(machine.has('asked.txt')).toBe(runs)
})

test('its MCP tools need no yes, and ask as the same agent', async () => {
  const run = go([{ tool: 'sayso-notify', input: { title: 'May I ship?' } }])
  const { id, agent, title } = await machine.nextCard()
  expect(title).toBe('May I ship?')
  const { agents } = await machine.person('agents')
  expect(agents.filter(({ state }: any) => state !== 'gone')).toMatchObject([
    { name: agent, client: 'Copilot CLI' },
  ])
  expect(await machine.person('answer', { id, text: 'Ship away' })).toMatchObject({ ok: true })
  await run
  expect(machine.model.lastHeard()).toContain('Ship away')
})

test("a project's Claude Code hooks make no second card, and no agent", async () => {
  await machine.sayso('setup', 'claude-code', '--project', '--yes')
  onTestFinished(() => machine.sayso('setup', 'claude-code', '--project', '--remove', '--yes'))
  expect(machine.has('.claude/settings.local.json')).toBe(true)
  const before = await cardCount()
  const run = go([bash('touch asked.txt')])
  await answer({ decision: 'approve' })
  await run
  expect(machine.has('asked.txt')).toBe(true)
  expect(await cardCount()).toBe(before + 1)
  expect(JSON.stringify(await machine.person('agents'))).not.toMatch(/claude/i)
})

test('a card is withdrawn when Copilot is killed', async () => {
  machine.model.play(bash('touch ran.txt'))
  const copilot = machine.start(['copilot', '-p', 'go'])
  const { id } = await machine.nextCard()
  copilot.kill('SIGKILL')
  await expect.poll(async () => (await machine.person('show', { id })).approval.status).toBe('withdrawn')
})

test('in its terminal: a prompt handed back, a question, waking, a failure and /allow-all', async () => {
  const terminal = await openTerminal(machine, ['copilot'])
  onTestFinished(() => terminal.tmux('kill-server').then(() => {}))
  const stop = (words: string) =>
    expect.poll(async () => JSON.stringify(await machine.nextCard())).toContain(words)
  async function prompt(words: string, ...moves: Step[]) {
    await expect.poll(terminal.screen).not.toContain('esc interrupt')
    machine.model.play(...moves)
    await terminal.type(words)
  }
  await terminal.sees('Manual Approval')

  await prompt('Make the file', bash('touch ran.txt'), { say: 'Should I use red or blue?' })
  await machine.person('release', { id: (await machine.nextCard()).id })
  await terminal.sees('Do you want to run this command?')
  await stop('touch ran.txt')
  await terminal.closeDialog('Do you want to run this command?')
  await stop('red or blue')
  machine.model.play({ say: 'Blue it is.' })
  await answer({ text: 'Use blue' })
  await terminal.sees('Blue it is.')
  expect(machine.model.lastHeard()).toContain('Use blue')

  const requestedSchema = { properties: { size: { type: 'string', enum: ['Big', 'Small'] } } }
  await prompt(
    'Ask me',
    { tool: 'ask_user', input: { message: 'Which size?', requestedSchema } },
    { fail: 400 },
  )
  await stop('Which size?')
  await terminal.sees('Small')
  await terminal.closeDialog('Small')
  await stop('Made-up failure')

  await prompt('/allow-all')
  await terminal.sees('Allow All')
  await prompt('Once more', bash('touch edited.txt'))
  await expect.poll(() => machine.has('edited.txt')).toBe(true)
})

test('connected for one project, it asks there, and setup leaves nothing behind', async () => {
  await machine.sayso('setup', 'copilot', '--remove', '--yes')
  onTestFinished(() => machine.sayso('setup', 'copilot', '--yes'))
  await machine.sayso('setup', 'copilot', '--project', '--yes')
  const run = go([{ tool: 'sayso-list', input: {} }, bash('touch ran.txt')])
  await answer({ decision: 'approve' })
  await run
  expect(machine.has('ran.txt')).toBe(true)
  expect(machine.model.lastHeard()).not.toContain('does not exist')
  await machine.sayso('setup', 'copilot', '--project', '--remove', '--yes')
  expect((await machine.run(['git', 'status', '--short', '--', '.github'])).stdout).toBe('')
})

describe('without Sayso', () => {
  beforeAll(() => machine.killHost())

  test('deny rules hold with the host dead, and an ordinary call is untouched', async () => {
    const view = { tool: 'view', input: { path: join(machine.project, '.env') } }
    await go([bash('touch denied.txt'), view, bash('touch ran.txt')], '--allow-all')
    expect([machine.has('denied.txt'), machine.has('ran.txt')]).toEqual([false, true])
    expect(machine.model.lastHeard()).not.toContain('made-up-secret')
  })

  test('what it would refuse is still refused', async () => {
    await go([bash('touch allowed.txt')])
    expect(machine.has('allowed.txt')).toBe(false)
  })

  test('an ordinary call is untouched when Sayso is broken, and when it is gone', async () => {
    writeFileSync(join(machine.home, 'data/bin/sayso-launcher'), '#!/bin/sh\necho oops\nexit 1\n')
    await go([bash('touch ran.txt')], '--allow-tool=shell(touch)')
    rmSync(join(machine.home, 'data'), { recursive: true })
    await go([bash('touch edited.txt')], '--allow-tool=shell(touch)')
    expect([machine.has('ran.txt'), machine.has('edited.txt')]).toEqual([true, true])
  })
})
