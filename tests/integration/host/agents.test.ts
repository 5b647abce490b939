import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { processInProc } from '../../../main/platform/terminals/processes'
import { silenceInWords } from '../../../shared/agents'
import { DAY, MINUTE } from '../../../shared/duration'
import { openTestQueue, type TestQueue } from '../../support/queue'

const ABOUT = { title: 'Claude Code', branch: 'new-schema', canBeWoken: true, namesItsProcess: true }

let q: TestQueue
const started: ChildProcess[] = []

beforeEach(async () => {
  q = await openTestQueue()
})
afterEach(async () => {
  for (const child of started.splice(0)) child.kill()
  await q.stop()
})

/** A real process that stands for a client. */
async function startClient() {
  const child = spawn(process.execPath, ['-e', 'process.stdin.resume()'])
  started.push(child)
  await once(child, 'spawn')
  return {
    terminal: { pid: child.pid, started: processInProc(child.pid!)?.started, variables: {} },
    async die() {
      child.kill('SIGKILL')
      await once(child, 'exit')
    },
  }
}

const hook = (event: string, more: object = {}) => q.agent('hookEvent', { event, about: ABOUT, ...more })
const toolCall = (more: object = {}) =>
  q.agent('hookGate', {
    cwd: q.home,
    call: randomUUID(),
    tool: 'Bash',
    input: { command: 'ls' },
    mode: 'enforce',
    hookCall: { likeness: 'ls' },
    ...more,
  })
/** From the snapshot, which does not itself look at processes. */
const worker = async () => (await q.person('snapshot')).agents.find(({ name }: any) => name === 'worker')
const rename = (label: string | null) =>
  q.person('renameAgent', { session: 'billing', name: 'worker', label })

describe('state', () => {
  test('follows a turn, its oldest card, and its end', async () => {
    await hook('prompted', { text: 'Export the invoices' })
    expect((await q.person('agents')).agents).toMatchObject([
      { name: 'worker', session: 'billing', client: 'Claude Code', branch: 'new-schema', state: 'working' },
    ])
    q.clock.advance(MINUTE)
    const askedAt = q.clock.now()
    const first = await q.agent('notify', { title: 'One?', ui: 'approve' })
    q.clock.advance(MINUTE)
    const second = await q.agent('notify', { title: 'Two?', ui: 'approve' })
    expect(await worker()).toMatchObject({ state: 'needs_you', card: first.id, since: askedAt })
    await q.person('answer', { id: first.id, decision: 'approve' })
    expect(await worker()).toMatchObject({ state: 'needs_you', card: second.id })
    await q.person('answer', { id: second.id, decision: 'approve' })
    expect(await worker()).toMatchObject({ state: 'working', since: q.clock.now() })

    await hook('stopped', { text: 'Done.' })
    expect(await worker()).toMatchObject({ state: 'finished' })
    await toolCall()
    expect(await worker()).toMatchObject({ state: 'working' })
    await hook('ended')
    expect(await worker()).toMatchObject({ state: 'gone', wakes: false })
    q.clock.advance(DAY)
    expect(await worker()).toBeUndefined()
  })

  test('an agent works for as long as its subagent does', async () => {
    await hook('stopped', { text: 'It runs in the background.' })
    await toolCall({ subagentId: 'explore', hookCall: { likeness: 'ls', subagent: true } })
    expect(await worker()).toMatchObject({ state: 'working' })
    await hook('subagentEnded', { subagentId: 'explore' })
    expect(await worker()).toMatchObject({ state: 'finished' })
  })

  test('a blocked worker that has its answer works again', async () => {
    await q.agent('report', { state: 'blocked', summary: 'Which region?' })
    const { id } = await q.agent('notify', { title: 'Use the EU region?', ui: 'approve' })
    for (const card of (await q.person('list')).approvals) {
      await q.person('answer', card.id === id ? { id, decision: 'approve' } : { id: card.id, text: 'EU' })
      await q.agent('ack', { receipts: [(await q.agent('wait', { id: card.id })).receipt] })
    }
    expect(await worker()).toMatchObject({ state: 'working' })
    expect((await q.person('snapshot')).sessions[0].agents).toMatchObject([{ state: 'working' }])
  })

  test('silence is counted from the last tool call, even across a restart', async () => {
    await hook('prompted', { text: 'Export the invoices' })
    q.clock.advance(30 * MINUTE)
    expect(silenceInWords(await worker(), q.clock.now())).toBe('silent for 30 min')
    await toolCall()
    expect(silenceInWords(await worker(), q.clock.now())).toBeUndefined()
    await q.restart()
    q.clock.advance(12 * MINUTE)
    expect(silenceInWords(await worker(), q.clock.now())).toBe('silent for 12 min')
  })

  test('one that cannot be woken needs a prompt until it has its answer', async () => {
    await hook('stopped', { text: 'Which branch should I use?', wakes: false })
    await q.person('answer', { id: (await worker()).card, text: 'The main one' })
    expect(await worker()).toMatchObject({ state: 'finished', needsPrompt: true })
    const { items } = await hook('prompted', { text: 'Go on', deliver: true })
    await q.agent('ack', { receipts: items.map(({ receipt }: any) => receipt) })
    await hook('stopped', { text: 'Done.', wakes: false })
    expect((await worker()).needsPrompt).toBeUndefined()
  })

  test('a message wakes an idle agent only while it listens', async () => {
    await hook('stopped', { text: 'Done.' })
    expect(await worker()).toMatchObject({ wakes: false })
    const woken = q.agent('hookWake', { waitMs: DAY })
    await vi.waitFor(async () => expect(await worker()).toMatchObject({ wakes: true }))
    await q.person('message', { session: 'billing', to: 'worker', text: 'One more thing' })
    expect((await woken).items).toMatchObject([{ text: 'One more thing' }])
  })
})

describe('an agent that dies', () => {
  test('is gone within a minute, and back when it is resumed', async () => {
    const { terminal, die } = await startClient()
    await hook('prompted', { terminal })
    q.clock.advance(MINUTE)
    expect(await worker()).toMatchObject({ state: 'working' })
    await die()
    q.clock.advance(MINUTE)
    await vi.waitFor(async () => expect(await worker()).toMatchObject({ state: 'gone' }))

    await hook('prompted', { terminal: (await startClient()).terminal })
    expect((await q.person('agents')).agents).toMatchObject([{ state: 'working' }])
  })

  test('lets go of the hook that waited to wake it', async () => {
    const { terminal, die } = await startClient()
    await hook('stopped', { text: 'Done.', terminal })
    const woken = q.agent('hookWake', { waitMs: DAY })
    await vi.waitFor(async () => expect(await worker()).toMatchObject({ wakes: true }))
    await die()
    q.clock.advance(MINUTE)
    expect((await woken).items).toEqual([])
  })

  test('with no host running is gone when the host starts', async () => {
    const { terminal, die } = await startClient()
    await hook('prompted', { terminal })
    await die()
    await q.restart()
    expect(await worker()).toMatchObject({ state: 'gone' })
  })

  test('is told from a wrapper that ends with each hook', async () => {
    const about = { ...ABOUT, namesItsProcess: false }
    for (const event of ['started', 'prompted']) {
      const wrapper = await startClient()
      await hook(event, { about, terminal: wrapper.terminal })
      await wrapper.die()
    }
    expect((await q.person('agents')).agents).toMatchObject([{ state: 'working' }])

    const { terminal, die } = await startClient()
    for (const event of ['started', 'prompted']) await hook(event, { about, terminal })
    await die()
    expect((await q.person('agents')).agents).toMatchObject([{ state: 'gone' }])
  })
})

describe('what an agent is called', () => {
  test('is its task until it is renamed, on its cards too', async () => {
    await hook('prompted', { text: '<task-notification>done</task-notification>' })
    expect(await worker()).toMatchObject({ label: 'worker' })
    await hook('prompted', { text: '# Export the invoices\r\nAs CSV.' })
    await hook('prompted', { text: 'yes' })
    const { id } = await q.agent('notify', { title: 'Go?' })
    const onCard = async () => (await q.person('view', { id })).row
    expect(await onCard()).toMatchObject({ agent: 'worker', agentLabel: 'Export the invoices' })

    expect((await rename(' invoices ')).agent).toMatchObject({ name: 'worker', label: 'invoices' })
    await q.restart()
    await q.person('answer', { id, text: 'Why?' })
    expect((await onCard()).statusLine).toContain('waiting for invoices')
    expect((await rename('')).agent.label).toBe('Export the invoices')
    await hook('cleared')
    await hook('prompted', { text: 'Move the invoices table to the new schema, and then drop the old one' })
    expect(await worker()).toMatchObject({ label: 'Move the invoices table to the new schema, and…' })
  })

  test('never holds a key from its task', async () => {
    const key = `ghp_${'a1B2'.repeat(9)}`
    await hook('prompted', { text: `Use ${key} to push` })
    expect(JSON.stringify(await worker())).not.toContain(key.slice(0, 20))
  })

  test('comes from the transcript when the host missed the first prompt', async () => {
    await hook('prompted', { text: 'go on' })
    const ask = (command: string, origin: object) =>
      toolCall({ mode: 'prompt', input: { command }, about: ABOUT, origin: { client: 'Codex', ...origin } })
    await ask('make', { task: 'Fix the VAT report' })
    await ask('make test', { task: 'Search for callers', subagent: 'Explore' })
    expect(await worker()).toMatchObject({ label: 'Fix the VAT report', state: 'needs_you' })
  })

  test('can address a message', async () => {
    await hook('prompted', { text: 'Export the invoices' })
    q.clock.advance(1)
    await hook('prompted', { agent: 'other' })
    const { entry } = await q.person('message', { session: 'billing', text: '@export the invoices as CSV' })
    expect(entry.to).toBe('worker')
  })

  test('an unknown agent or Session, or too long a label, is refused', async () => {
    await expect(rename('x')).rejects.toMatchObject({ code: 'ERR_NOT_FOUND' })
    await expect(q.person('agents', { session: 'none' })).rejects.toMatchObject({ code: 'ERR_NOT_FOUND' })
    await hook('started')
    await expect(rename('x'.repeat(101))).rejects.toThrow(/label/)
    const message = q.person('message', { session: 'billing', to: 'nobody', text: 'Hi' })
    await expect(message).rejects.toMatchObject({ code: 'ERR_NOT_FOUND' })
  })
})
