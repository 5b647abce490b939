// dataFolder.test.ts finds every field of every card in an export. This shows that what 0.2.0 added still acts.
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { send } from '../support/access'
import type { TestQueue } from '../support/queue'
import { openRelease, RELEASES } from './releases'

const WITH_A_TEAM = RELEASES.filter((release) => release !== '0.1.0')

describe.each(WITH_A_TEAM)('in a data folder of release %s', (release) => {
  let sayso: TestQueue
  let held: any
  beforeAll(async () => {
    ;({ sayso, held } = await openRelease(release))
  })
  afterAll(() => sayso.stop())

  const as = async (name: string, operation: string, body: object = {}) =>
    (await send(sayso.host.url, `/v1/${operation}`, { token: held.tokens[name], body })).json
  const agent = (operation: string, body: object = {}) =>
    as('laptop', operation, { agent: 'coder', cwd: '/srv/shop', ...body })
  const card = (ref: string) =>
    held.exported.approvals.find((each: any) => each.session === 'shop' && each.ref === ref)

  test("Activity has the calls that rules and people decided, and the rules' counts", async () => {
    const by = { name: 'member' }
    expect((await sayso.person('activity', { session: 'shop' })).entries).toMatchObject([
      { text: 'Run make wipe', verdict: 'deny', rule: 'Bash(make wipe)' },
      { text: 'Run ls', verdict: 'allow', rule: 'Bash(ls:*)' },
      { text: 'Run make tidy', verdict: 'allow', by },
      { text: 'Run make rehearsal', verdict: 'allow', by },
    ])
    expect((await sayso.person('activity', { query: 'wip' })).entries).toHaveLength(1)
    const { rules, presets } = await sayso.person('rules')
    expect(rules).toContainEqual(expect.objectContaining({ rule: 'Bash(make wipe)', uses: 1 }))
    expect(presets).toEqual(['read-only'])
  })

  test('an agent has its label, task and owner', async () => {
    const { agents } = await sayso.person('agents', { session: 'shop' })
    expect(agents.find(({ name }: any) => name === 'coder')).toMatchObject({
      label: 'Cart mender',
      task: 'Mend the cart',
      client: 'Claude Code',
      branch: 'cart',
      machine: 'laptop',
      owner: 'member',
    })
  })

  test('an edited action is found by what ran, and no spent or lapsed yes can be used', async () => {
    expect((await sayso.person('history', { query: 'rehearsal' })).cards).toMatchObject([{ ref: 'Q-1' }])
    expect([card('Q-1'), card('Q-2')]).toMatchObject([{ ran: true }, { notRunBecause: 'The agent ended.' }])
    const refusal = async (ref: string, digest: string) =>
      (await agent('spend', { id: card(ref).id, version: 1, digest })).error?.message
    const spent = held.exported.events.find(({ event }: any) => event === 'approval.spent')
    expect(await refusal('Q-1', spent.digest)).toContain('already used')
    expect(await refusal('Q-2', card('Q-2').action.digest)).toContain('already answered')
  })

  test('a second try shows its context, evidence, first try and discussion', async () => {
    expect(await sayso.person('view', { id: card('Q-4').id })).toMatchObject({
      approval: {
        origin: { said: 'The tests pass, so I will push.', recent: [{ text: 'npm test' }] },
        evidence: [{ kind: 'commits', text: '1a2b3c4 Mend the cart (dev)' }],
        earlier: [{ comments: [{ text: 'Not by force', quote: '--force' }] }],
        assignee: 'owner',
      },
      lastRead: { ref: 'Q-3' },
      discussion: [{ by: { name: 'member' }, text: '@owner is the freeze over?' }],
    })
  })

  test('a Summary in Markdown is still read as that', async () => {
    expect((await sayso.person('summaryFacts', { id: card('Q-6').id })).page).toEqual({
      format: 'markdown',
      source: '# Notes',
    })
  })

  test('each teammate has their role and limit, and their own mention, snooze and Pause', async () => {
    const [owner, member] = [await sayso.person('snapshot'), await as('member', 'snapshot')]
    const rowIn = ({ cards }: any) => cards.find(({ id }: any) => id === card('Q-4').id)
    expect(rowIn(owner)).toMatchObject({ mentionedBy: 'member', handedOver: { by: 'member' } })
    expect([owner, member].map((seen) => rowIn(seen).snoozedUntil > sayso.clock.now())).toEqual([false, true])
    expect([owner, member].map(({ preferences }) => preferences.paused)).toEqual([false, true])
    expect(member).toMatchObject({ role: 'member', sessions: [{ name: 'shop' }] })
    expect(await as('reviewer', 'snapshot')).toMatchObject({ role: 'reviewer', cards: [] })
    expect((await as('leaver', 'snapshot')).error.message).toContain('You were removed')
    expect((await as('laptop', 'snapshot')).error.code).toBe('ERR_FORBIDDEN')
  })

  test('a device is still subscribed to pushes', async () => {
    expect((await as('reviewer', 'pushStatus')).subscription).toMatchObject({
      endpoint: 'https://push.sayso.invalid/phone',
      settings: { timeZone: 'Europe/Oslo', quietHours: { from: '22:00', to: '07:00' } },
    })
  })

  test('the answer to a stop reaches its agent', async () => {
    expect(card('Q-5').stop).toBe('question')
    await as('member', 'answer', { id: card('Q-5').id, picks: ['Yes'] })
    const { items } = await agent('hookEvent', { agent: 'writer', event: 'prompted', deliver: true })
    expect(items).toMatchObject([{ ref: 'Q-5', picks: [{ label: 'Yes' }] }])
  })

  test('a waiting action can be approved, and spent with the seals of its evidence', async () => {
    const { id, action } = card('Q-4')
    await sayso.person('answer', { id, decision: 'approve' })
    const spend = { id, version: 1, digest: action.digest, seals: ['one-commit'] }
    expect(await agent('spend', spend)).toEqual({ ok: true })
  })
})
