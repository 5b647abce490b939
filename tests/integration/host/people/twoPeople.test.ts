import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { agentTokenOf, send, withConfig } from '../../../support/access'
import { openTestQueue, type TestQueue } from '../../../support/queue'

let q: TestQueue
let id: string
const tokens: Record<string, string> = {}

const call = async (who: string, name: string, body: object = {}) =>
  (await send(q.host.url, `/v1/${name}`, { token: tokens[who], body })).json
const approve = (who: string, more = {}) => call(who, 'answer', { id, decision: 'approve', ...more })
const shown = async () => (await q.person('show', { id })).approval
const addToken = async (name: string, person?: string, role = 'person') => {
  tokens[name] = (await q.person('tokensAdd', { name, role, person })).token
}
const gate = (who: string, more = {}) =>
  call(who, 'gate', {
    agent: 'worker',
    session: 'billing',
    tool: 'Bash',
    input: { command: 'terraform apply' },
    cwd: q.home,
    call: 'one',
    waitMs: 0,
    ...more,
  })

beforeEach(async () => {
  q = await openTestQueue(withConfig({ rules: { twoPeople: ['Bash(terraform apply:*)'] } }))
  tokens.agent = agentTokenOf(q)
  await addToken('alice')
  await addToken('laptop', 'alice')
  await addToken('bob')
  id = (await gate('agent')).outcome.id
})
afterEach(() => q.stop())

describe('the first of two approvals', () => {
  test.each([
    ['tokensRevoke', { name: 'alice' }, 'their access was revoked'],
    ['removePerson', { name: 'ALICE' }, 'their access was revoked'],
    ['tokensRevoke', { name: 'laptop' }, 'the device or token that gave it was revoked'],
    ['setPerson', { name: 'alice', role: 'reviewer' }, 'they were made a reviewer'],
  ])('is dropped by %s %j, and the card says why', async (operation, input, because) => {
    await approve('laptop')
    await q.person(operation, input)
    expect((await shown()).statusLine).toBe(
      `Q-1 · alice's approval was dropped: ${because} · needs two people`,
    )
    expect((await q.person('audit')).events).toContainEqual(
      expect.objectContaining({ event: 'approval.first_dropped', approver: 'alice', because }),
    )
    expect((await approve('bob')).approval.statusLine).toBe('Q-1 · Approved by bob · needs a second person')
  })

  test("outlasts a restart, a promotion and the loss of another of its giver's tokens", async () => {
    await approve('alice')
    await q.person('setPerson', { name: 'alice', role: 'admin' })
    await q.person('tokensRevoke', { name: 'laptop' })
    await q.restart()
    expect((await approve('bob')).status).toBe('approved')
  })

  test('gets the same reply when it is sent again with its nonce', async () => {
    const first = await approve('alice', { nonce: 'press-1', text: 'Checked the plan' })
    expect(await approve('alice', { nonce: 'press-1', text: 'Checked the plan' })).toEqual(first)
    expect((await approve('alice', { nonce: 'press-2' })).error.message).toBe(
      'alice has already approved Q-1.',
    )
    expect((await approve('bob', { nonce: 'press-1' })).status).toBe('approved')
  })
})

test.each([
  ['alice', 'ＡＬＩＣＥ'],
  ['alice', 'ali\u{FE0F}ce'],
  ['alice', 'alice\u3164'],
  ['Weiß', 'WEISS'],
  ["Jo O'Neil", 'jo  o’neil'],
])('%s and %s are one person', async (name, variant) => {
  await addToken('first', name)
  await addToken('second', variant)
  await approve('first')
  expect((await approve('second')).error.message).toBe(`${name} has already approved Q-1.`)
})

test("a member's edit, rules and Pause do not get round it", async () => {
  await approve('alice')
  const rule = 'Bash(terraform apply:*)'
  expect((await approve('bob', { input: { command: 'terraform apply -destroy' } })).ok).toBe(false)
  expect((await call('alice', 'allow', { id, version: 1, rules: [rule], scope: 'agent' })).ok).toBe(false)
  expect((await call('alice', 'removeRule', { list: 'twoPeople', rule })).error.code).toBe('ERR_FORBIDDEN')
  expect((await call('alice', 'addRule', { list: 'allow', rule })).ok).toBe(true)
  expect((await call('alice', 'setPreferences', { paused: true })).ok).toBe(true)
  const again = await gate('agent', { call: 'two', origin: { client: 'claude-code', releasable: true } })
  expect(again).toMatchObject({ verdict: 'ask', outcome: { status: 'waiting' } })
  expect((await call('alice', 'release', { id: again.outcome.id })).error.code).toBe('ERR_FORBIDDEN')
})

test('every record of an approved card names both people, and nothing else of them', async () => {
  await approve('alice', { nonce: 'press-1' })
  await approve('bob')
  const approvers = [
    { name: 'alice', via: 'cli' },
    { name: 'bob', via: 'cli' },
  ]
  const { outcome } = await gate('agent')
  expect(outcome.approvers).toEqual(approvers)
  await q.agent('ack', { receipts: [outcome.receipt] })
  expect((await q.person('view', { id })).approvers).toEqual(approvers)
  expect((await q.person('history', { query: 'alice' })).cards[0].approvers).toEqual(approvers)
  expect((await q.person('export')).approvals[0].approvers).toEqual(approvers)
  expect((await q.person('audit')).events).toContainEqual(
    expect.objectContaining({ event: 'approval.approved', approvers: 'alice (cli) and bob (cli)' }),
  )
  expect((await send(q.host.url, `/v1/approvals/${id}/summary`, { token: tokens.bob })).text).toContain(
    'alice answered by cli, then bob answered by cli',
  )
})

test('a denial after one approval names only who denied', async () => {
  await approve('alice')
  const denied = await call('bob', 'answer', { id, decision: 'deny' })
  expect([denied.by.name, denied.approvers]).toEqual(['bob', undefined])
})

describe('people', () => {
  const roles = async () =>
    Object.fromEntries((await q.person('people')).people.map(({ name, role }: any) => [name, role]))

  test('are members until changed, and one who is removed comes back as a member', async () => {
    await q.person('setPerson', { name: 'Bob', role: 'admin' })
    expect(await roles()).toEqual({ owner: 'owner', alice: 'member', bob: 'admin' })
    expect((await call('bob', 'removePerson', { name: 'alice' })).revoked).toEqual(['alice', 'laptop'])
    await q.person('removePerson', { name: 'bob' })
    expect(await roles()).toEqual({ owner: 'owner' })
    await addToken('bob')
    expect(await roles()).toEqual({ owner: 'owner', bob: 'member' })
  })

  test("leave their agents' tokens behind, and whoever removes them is told", async () => {
    await addToken('builder', 'alice', 'agent')
    await addToken('other', 'bob', 'agent')
    expect((await q.person('removePerson', { name: 'Alice' })).agentTokens).toEqual(['builder'])
    const { tokens } = await q.person('tokensList')
    expect(tokens.filter(({ owner }: any) => owner)).toMatchObject([{ name: 'other', owner: 'bob' }])
  })

  test("an admin who is only invited is already the owner's alone to change", async () => {
    await q.person('setPerson', { name: 'bob', role: 'admin' })
    await q.person('pair', { person: 'carol' })
    await q.person('setPerson', { name: 'carol', role: 'admin', sessions: ['web'] })
    const lifted = await call('bob', 'setPerson', { name: 'carol', sessions: null })
    const removed = await call('bob', 'removePerson', { name: 'carol' })
    expect([lifted.error?.code, removed.error?.code]).toEqual(['ERR_FORBIDDEN', 'ERR_FORBIDDEN'])
  })

  test('keep their role through a new token, and can have it before they first sign in', async () => {
    await q.person('setPerson', { name: 'bob', role: 'reviewer' })
    await q.person('tokensRevoke', { name: 'bob' })
    await addToken('bob')
    await q.person('pair', { person: 'carol' })
    await q.person('setPerson', { name: 'carol', role: 'reviewer' })
    await addToken('carol')
    expect(await roles()).toMatchObject({ bob: 'reviewer', carol: 'reviewer' })
  })

  test.each([
    [{ name: 'bob', role: 'owner' }, 'role'],
    [{ name: 'Owner', role: 'member' }, 'the owner cannot be changed'],
    [{ name: 'nobody', role: 'member' }, 'Nobody here is called nobody'],
  ])('setPerson refuses %j', (input, words) => expect(q.person('setPerson', input)).rejects.toThrow(words))
})

test("a revoked agent's cards say that nobody will collect their answers", async () => {
  await addToken('builder', undefined, 'agent')
  const ask = async (title: string) =>
    (await call('builder', 'notify', { agent: 'ci', session: 'web', ui: 'approve', title, waitMs: 0 })).id
  const [open, answered] = [await ask('Ship it?'), await ask('Tag it?')]
  await q.person('answer', { id: answered, decision: 'deny' })
  const action = (await gate('builder', { input: { command: 'make' } })).outcome.id
  await q.person('tokensRevoke', { name: 'builder' })
  expect((await q.person('answer', { id: action, decision: 'approve' })).approval).toMatchObject({
    ran: false,
    notRunBecause: "The agent's token was revoked.",
  })
  expect((await q.person('view', { id: open })).row).toMatchObject({ status: 'waiting', askerRevoked: true })
  await q.person('answer', { id: open, decision: 'approve' })
  for (const card of [open, answered]) {
    const { approval } = await q.person('show', { id: card })
    expect(approval.statusLine).toContain("Nobody will collect this answer: ci's token was revoked")
    expect(approval.group).toBe('done')
  }
})
