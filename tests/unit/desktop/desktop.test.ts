import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readToolCall } from '../../../main/clients/readToolCall'
import { WaitingCards } from '../../../main/desktop/attention/waitingCards'
import { openSettings } from '../../../main/desktop/settings'
import { within } from '../../../main/desktop/windows/placement'
import { fitsInDock } from '../../../renderer/features/floating/fitsInDock'
import { withKind } from '../../../shared/cardKinds'
import { manualClock } from '../../support/queue'

describe('the waiting cards', () => {
  const card = (id: string, fields: object = {}): any => ({
    id,
    group: 'waiting_on_you',
    createdAt: 1,
    askedAt: 1,
    ...fields,
  })

  function follow(cards: object[], more: object = {}) {
    const clock = manualClock()
    const waiting = new WaitingCards(
      { perform: async () => ({ seq: 5, cards, preferences: {}, ...more }) },
      clock,
    )
    const commit = (seq: number, changed: any) =>
      waiting.take({ type: 'changes', seq, changes: [{ type: 'card', card: changed }] })
    const after = (ms: number) => {
      clock.advance(ms)
      return waiting.cards.map(({ id }) => id)
    }
    return { waiting, commit, after }
  }

  test('of the commits that overtake a snapshot, only the newer count', async () => {
    const { waiting, commit, after } = follow([card('b', { createdAt: 2 })])
    const loading = waiting.load()
    commit(5, card('answered since'))
    commit(6, card('a'))
    await loading
    expect(after(100)).toEqual(['a', 'b'])
  })

  test("on a team they are the person's own, and follow a hand-over", async () => {
    const cards = [card('hers', { assignee: 'alice' }), card("anyone's", { assignee: null, createdAt: 2 })]
    const { waiting, commit, after } = follow(cards, { me: { name: 'bob' }, role: 'member', team: {} })
    await waiting.load()
    expect(after(100)).toEqual(["anyone's"])
    commit(6, card('hers', { assignee: 'bob' }))
    expect(after(100)).toEqual(['hers', "anyone's"])
  })

  test('a snoozed card comes back by itself', async () => {
    const { waiting, after } = follow([
      card('old'),
      card('snoozed', { snoozedUntil: manualClock().now() + 60_000 }),
    ])
    await waiting.load()
    expect(after(100)).toEqual(['old'])
    expect(after(61_000)).toEqual(['old', 'snoozed'])
  })
})

describe('the floating dock', () => {
  const view = (fields: object): any => ({
    approval: withKind({
      ui: 'approve',
      title: '',
      context: 'Why',
      detail: '',
      links: [],
      questions: [],
      ...fields,
    }),
  })
  const question = { title: 'Which?', choices: [{ label: 'One' }, { label: 'Two' }] }
  const running = (command: string) => {
    const action = { tool: 'Bash', input: { command }, cwd: '/app' }
    return { ...view({ action }), call: readToolCall(action) }
  }

  test.each([
    ['a plain approve card', view({})],
    ['one short question', view({ ui: 'options', questions: [question] })],
    ['a short command', running('git push')],
    ['a card with detail', view({ detail: 'It drops a table.' })],
    ['two questions', view({ ui: 'options', questions: [question, question] })],
    ['a long question, since a reply permits nothing', view({ ui: 'ask', detail: 'Why?\n'.repeat(80) })],
  ])('offers to decide %s', (_, card) => expect(fitsInDock(card)).toBe(true))

  test.each([
    ['a very long command', running(`echo ${'ok '.repeat(1000)}; rm -r build`)],
    ['a command of very many lines', running('true\n'.repeat(60))],
    ['very long detail', view({ detail: 'It drops a table.\n'.repeat(60) })],
    ['a Summary page', view({ summary: {} })],
    ['a plan', view({ bridge: 'plan' })],
  ])('sends %s to the window', (_, card) => expect(fitsInDock(card)).toBe(false))
})

test('a window remembered on a screen that is gone comes back whole on the one that is left', () => {
  const laptop = { x: 0, y: 30, width: 1440, height: 870 }
  expect(within(laptop, { x: 2600, y: -400, width: 1280, height: 1400 })).toEqual({
    x: 160,
    y: 30,
    width: 1280,
    height: 870,
  })
})

test.each([
  [undefined, 'CommandOrControl+Alt+Shift+Y'],
  ['CommandOrControl+Shift+Y', 'CommandOrControl+Shift+Y'],
  ['', ''],
])('a saved shortcut of %j is read as %j', (shortcut, used) => {
  const home = mkdtempSync(join(tmpdir(), 'sayso-'))
  writeFileSync(join(home, 'desktop.json'), JSON.stringify({ preferences: { shortcut } }))
  const { preferences } = openSettings(home).current
  rmSync(home, { recursive: true })
  expect(preferences.shortcut).toBe(used)
})
