import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { type Machine, startMachine } from '../clients/machine'
import { openTerminal, type Terminal } from '../clients/terminalUi'
import { geminiKit } from './geminiKit'

const rules = { deny: ['Bash(touch denied:*)', 'Read(notes.txt)'], ask: ['Bash(touch asked:*)'] }
const shell = (command: string, after?: string) => ({ tool: 'run_shell_command', input: { command }, after })

let machine: Machine
async function connect() {
  machine = await startMachine(geminiKit())
  await machine.sayso('setup', 'gemini', '--yes')
  await machine.startHost(rules)
}

describe('without a terminal', () => {
  beforeAll(connect)
  afterAll(() => machine.stop())
  const unasked = () => machine.run(['gemini', '--yolo', '-p', 'go'])

  test('doctor finds it connected', async () => {
    const { checks } = await machine.sayso('doctor')
    const own = checks.filter(({ name }: any) => name.startsWith('Gemini CLI'))
    expect(own).toMatchObject([{ state: 'ok' }, { state: 'ok' }])
  })

  test('deny rules hold for its shell and its file tools, and an edit of an asked call is what runs', async () => {
    writeFileSync(join(machine.project, 'notes.txt'), 'hidden-words')
    machine.model.play(
      { tool: 'read_file', input: { file_path: 'notes.txt' } },
      shell('touch denied'),
      shell('touch asked'),
      { say: 'Shall I go on?' },
    )
    const running = unasked()
    const { id } = await machine.nextCard()
    await machine.person('answer', {
      id,
      decision: 'approve',
      input: { command: 'touch edited' },
      text: 'Renamed it',
    })
    await running
    expect(['denied', 'asked', 'edited'].filter(machine.has)).toEqual(['edited'])
    expect(machine.model.lastHeard()).not.toContain('hidden-words')
    expect(machine.model.lastHeard()).toMatch(/denied by the rule Read.*denied by the rule Bash.*Renamed it/)
    expect((await machine.person('show', { id })).approval.ran).toBe(true)
    // Nobody sits at this run, so its question makes no stop.
    expect((await machine.person('list', { all: true })).approvals).toHaveLength(1)
  })

  test('its hooks, its shell and its MCP server are one agent', async () => {
    const { session } = (await machine.person('agents')).agents[0]
    machine.model.play(
      { tool: 'mcp_sayso_notify', input: { title: 'By MCP?', ui: 'approve', waitMs: 0 } },
      shell(`${machine.saysoCommand} notify --title 'By shell?' --ui approve --wait 0`),
      shell('touch asked'),
    )
    const running = unasked()
    const open = async () => (await machine.person('list', { session })).approvals
    await expect.poll(open, { timeout: 90_000 }).toHaveLength(3)
    const cards = await open()
    expect(new Set(cards.map(({ agent }: any) => agent))).toEqual(
      new Set([expect.stringMatching(/^gemini-/)]),
    )
    for (const { id } of cards) await machine.person('answer', { id, decision: 'deny' })
    await running
    expect(machine.has('asked')).toBe(false)
  })

  test('with the host dead a deny rule holds, and an ordinary call is untouched', async () => {
    await machine.killHost()
    machine.model.play(shell('touch denied'), shell('touch ordinary'))
    await unasked()
    expect(['denied', 'ordinary'].filter(machine.has)).toEqual(['ordinary'])
  })

  test('with the data folder gone a call is untouched, and removing gives the settings back', async () => {
    rmSync(join(machine.home, 'data'), { recursive: true })
    machine.model.play(shell('touch denied'))
    await unasked()
    expect(machine.has('denied')).toBe(true)
    await machine.sayso('setup', 'gemini', '--remove', '--yes')
    expect(readFileSync(join(machine.home, '.gemini/settings.json'), 'utf8')).not.toContain('sayso')
  })
})

describe('in its terminal', () => {
  let terminal: Terminal
  beforeAll(async () => {
    await connect()
    terminal = await openTerminal(machine, ['gemini'])
    await terminal.sees('Type your message')
  })
  afterAll(async () => {
    await terminal.tmux('kill-server')
    await machine.stop()
  })
  const open = async () => (await machine.person('list')).approvals
  const show = async ({ id }: { id: string }) => (await machine.person('show', { id })).approval

  async function prompt(words: string, ...moves: Parameters<Machine['model']['play']>) {
    await expect.poll(terminal.screen).not.toMatch(/esc to cancel|executing hook/i)
    machine.model.play(...moves)
    await terminal.tmux('send-keys', '-l', words)
    await terminal.sees(`> ${words}`)
    // It takes an Enter within 30 ms of another key for a new line.
    await pause(100)
    await terminal.tmux('send-keys', 'Enter')
  }

  test('its prompt is a stop with the command and its context, and a message continues the turn', async () => {
    await prompt('Make a file', shell('touch made', 'I need a file.'))
    const stop = await show(await machine.nextCard())
    expect(stop).toMatchObject({
      stop: 'terminal',
      title: 'Run touch made',
      origin: { client: 'Gemini CLI', task: 'Make a file', said: 'I need a file.' },
    })
    expect(machine.has('made')).toBe(false)
    // It is sent while the model answers, so the end of the turn is the first hook that can bring it.
    machine.model.play(
      async () => {
        await machine.person('message', { session: stop.session, text: 'Tag it too' })
        return { say: 'Made it.' }
      },
      { say: 'Tagged it.' },
    )
    await terminal.sees('Allow once')
    await terminal.closeDialog('Allow once')
    await terminal.sees('Tagged it.')
    expect(machine.has('made')).toBe(true)
    expect(machine.model.lastHeard()).toMatch(/Made it\..*Tag it too/)
    expect(await open()).toEqual([])
  })

  test('a yes here and a no there is recorded as not run', async () => {
    await prompt('Try this', shell('touch asked'))
    const card = await machine.nextCard()
    await machine.person('answer', { id: card.id, decision: 'approve' })
    await terminal.sees('Allow once')
    expect(await machine.nextCard()).toMatchObject({ stop: 'terminal', title: 'Run touch asked' })
    await terminal.closeDialog('Allow once', 'Escape')
    await prompt('Never mind', { say: 'Shall I stop?' })
    await expect.poll(() => show(card)).toMatchObject({ ran: false })
    expect(machine.has('asked')).toBe(false)
  })

  test('a reply to its question reaches it with the next prompt, and a failure is a stop', async () => {
    const question = await machine.nextCard()
    expect(question).toMatchObject({ stop: 'question', title: 'Shall I stop?' })
    await machine.person('answer', { id: question.id, text: 'Only for today' })
    await prompt('Carry on', { fail: 401 })
    expect(await machine.nextCard()).toMatchObject({ stop: 'error' })
    expect(machine.model.lastHeard()).toContain('Only for today')
  })

  test("it calls Sayso's tools unasked, and its own question is a stop", async () => {
    const questions = [{ question: 'Which colour?', header: 'Colour', type: 'text' }]
    await prompt('Ask me', { tool: 'mcp_sayso_inbox', input: {} }, { tool: 'ask_user', input: { questions } })
    await terminal.sees('Which colour?')
    await expect.poll(open).toMatchObject([{ stop: 'terminal', title: 'Which colour?' }])
  })
})
