import { cpSync, statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { DAY } from '../../../../shared/duration'
import { startTestHost } from '../../../support/host'
import { openTestQueue } from '../../../support/queue'

const MiB = 1024 * 1024
const large = (word: string, size = MiB - 100) => `${word} `.repeat(size / (word.length + 1))
const titles = (cards: any[]) => cards.map(({ title }) => title)

async function open(options?: Parameters<typeof openTestQueue>[0]) {
  const queue = await openTestQueue(options)
  onTestFinished(queue.stop)
  return queue
}

const copyRelease = (home: string) =>
  cpSync(resolve(import.meta.dirname, '../../../released/0.1.0'), home, { recursive: true })

test('screens get the same rows without any card or record being read', async () => {
  const { agent, person, core, home } = await open()
  const asked = await agent('notify', { title: 'Go?', context: large('why', 7000), detail: large('detail') })
  const input = { command: `echo ${large('asked', 100_000)}` }
  const { outcome: gated } = await agent('gate', {
    tool: 'Bash',
    input,
    call: 'first',
    cwd: home,
    editable: true,
    waitMs: 0,
  })
  const choices = [large('one', 3000), 'Two']
  const picked = await agent('notify', { title: 'Which?', choices, links: [{ url: 'https://example.com' }] })
  await person('answer', { id: asked.id, text: large('reply', 60_000) })
  await person('answer', { id: gated.id, decision: 'approve', input: { command: large('edited') } })
  await person('answer', { id: picked.id, picks: [choices[0].trim()] })
  await agent('ack', { id: picked.id, version: 1 })
  const rows = []
  for (const { id } of [asked, gated, picked]) rows.push((await person('view', { id })).row)

  const { db } = core.store
  expect(db.prepare('SELECT max(length(brief)) FROM briefs').pluck().get()).toBeLessThan(3000)
  // A search first gives the index the latest cards.
  await person('history', { query: 'edited' })
  db.exec("DELETE FROM versions; UPDATE approvals SET state = ''")
  expect((await person('snapshot')).cards).toEqual(expect.arrayContaining(rows))
  expect((await person('history')).cards).toContainEqual(rows[2])
  expect((await person('history', { query: 'edited' })).cards).toEqual([rows[1]])
  expect((await person('chat', { session: 'billing' })).cards).toEqual(rows)
})

test('a search finds each card once, by its latest words, however the index trails', async () => {
  const { agent, person, restart } = await open()
  const found = async (query: string) => titles((await person('history', { query, limit: 200 })).cards)
  const numbers = Array.from({ length: 70 }, (_, number) => number)
  const asked = await Promise.all(
    numbers.map((number) => agent('notify', { ui: 'approve', title: `Ship part ${number}?` })),
  )
  const answer = (number: number) =>
    person('answer', { id: asked[number].id, decision: 'approve', text: 'gladly' })
  const collect = (number: number) => agent('ack', { id: asked[number].id, version: 1 })
  const named = (some: number[]) => some.map((number) => `Ship part ${number}?`)

  for (const number of numbers.slice(0, 40)) await answer(number)
  // One that is indexed moves to the top, and one that is not yet.
  await collect(3)
  await collect(38)
  const first = [
    38,
    3,
    ...numbers
      .slice(0, 40)
      .filter((number) => number !== 3 && number !== 38)
      .reverse(),
  ]
  expect(await found('gladly')).toEqual(named(first))

  await collect(38)
  for (const number of numbers.slice(40)) await answer(number)
  await restart()
  expect(await found('gladly')).toEqual(named([...numbers.slice(40).reverse(), ...first]))
})

test('the cards of a 0.1.0 folder get their rows, and its undelivered answers can be searched for', async () => {
  const { person } = await open({ before: copyRelease })
  const { cards } = await person('snapshot')
  const { approvals } = await person('list')
  expect(approvals.length).toBeGreaterThan(0)
  for (const { id } of approvals) expect(cards).toContainEqual((await person('view', { id })).row)
  const undelivered = approvals.find(({ answer }: any) => answer)
  expect((await person('history', { query: undelivered.ref })).cards).toMatchObject([{ id: undelivered.id }])
})

test.each([
  ['2.14.1', true],
  ['v2.14', true],
  ['v3.0.2', true],
  ['walrus -', true],
  ['- walrus ?', true],
  ['250 walrus', true],
  ['1881', true],
  ['2.14.2', false],
  ['-', false],
])('a search for "%s" finds the card: %s', async (query, isFound) => {
  const { agent, person } = await open()
  const title = 'Ship walrus v2.14.1 over 3.0.2, with PR1881 and a 250ms limit?'
  await person('answer', { id: (await agent('notify', { title, ui: 'approve' })).id, decision: 'approve' })
  expect(titles((await person('history', { query })).cards)).toEqual(isFound ? [title] : [])
})

test('an answer is found once, before and after its delivery, and a card that is open again is not', async () => {
  const { agent, person } = await open()
  const found = async (query: string) => titles((await person('history', { query })).cards)
  const { id } = await agent('notify', { title: 'Where?', ui: 'approve' })
  await person('answer', { id, text: 'Is Lisbon possible?' })
  expect([await found('lisbon'), await found('')]).toEqual([['Where?'], []])
  await agent('ack', { id, version: 1 })
  await agent('update', { id, detail: 'It is.', whatChanged: 'Checked' })
  expect(await found('lisbon')).toEqual([])
  await person('answer', { id, version: 2, decision: 'approve' })
  await agent('ack', { id, version: 2 })
  expect([await found('lisbon'), await found('')]).toEqual([['Where?'], ['Where?']])
})

test('open cards come first in a list, which counts those that it leaves out', async () => {
  const { agent, person } = await open()
  for (const title of ['A?', 'B?', 'C?'])
    await person('answer', { id: (await agent('notify', { title })).id, text: 'Soon' })
  await agent('notify', { title: 'Open?' })
  const elsewhere = await agent('notify', { title: 'Elsewhere?', session: 'other' })

  expect(await agent('list', { limit: 2 })).toMatchObject({
    approvals: [{ title: 'Open?' }, { title: 'A?' }],
    more: 2,
  })
  expect(await person('list', { limit: 1 })).toMatchObject({ approvals: [{ title: 'Open?' }], more: 4 })
  expect(await person('list', { limit: 5 })).toMatchObject({ more: 0 })
  expect(await person('list', { all: true, limit: 1 })).toMatchObject({
    approvals: [{ title: 'Elsewhere?' }],
    more: 4,
  })
  expect((await agent('list', { ids: [elsewhere.id] })).approvals).toEqual([])
})

test('a chat of large entries comes in short pages that miss nothing', async () => {
  const { agent, person } = await open()
  for (const tool of ['A', 'B', 'C', 'D']) await agent('post', { tool, state: 'done', result: large('line') })
  const last = await person('chat', { session: 'billing' })
  const first = await person('chat', { session: 'billing', before: last.entries[0].id })
  expect([first.more, last.more]).toEqual([false, true])
  expect([...first.entries, ...last.entries].map(({ content }) => content.tool)).toEqual(['A', 'B', 'C', 'D'])
})

test('list and export give large cards whole, over several pages', async () => {
  const host = await startTestHost()
  onTestFinished(() => host.stop())
  const details = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((word) => large(word).trim())
  const ids = []
  for (const detail of details) ids.push((await host.agent('notify', { title: 'Read?', detail })).id)
  for (const detail of details.slice(1, 4)) await host.agent('update', { id: ids[0], detail })
  const shown = []
  for (const id of ids.slice(0, 6)) shown.push((await host.person('show', { id })).approval)

  const expected = { ok: true, approvals: shown, more: 1 }
  expect(await host.person('list', { limit: 6 })).toEqual(expected)
  expect((await host.cli(['list', '--limit', '6', '--json'], { person: true })).json).toEqual(expected)
  const words = await host.cli(['list', '--limit', '6'], { person: true })
  expect(words.stdout.trim().split('\n')).toHaveLength(6)
  expect(words.stderr).toContain('1 more card not shown. Use --limit 7')
  const { approvals } = (await host.cli(['export'], { person: true })).json
  expect(approvals.map(({ id }: any) => id)).toEqual(ids)
  expect(approvals[0].versions.map(({ detail }: any) => detail)).toEqual(details.slice(0, 4))
})

test.each([
  ['a new', () => {}],
  ['a 0.1.0', copyRelease],
])('%s database shrinks after pruning', async (_age, fill) => {
  const queue = await open({
    before(home) {
      fill(home)
      writeFileSync(join(home, 'config.json'), JSON.stringify({ retention: { days: 1 } }))
    },
  })
  const size = () =>
    ['sayso.db', 'sayso.db-wal'].reduce((sum, name) => sum + statSync(join(queue.home, name)).size, 0)
  for (const word of ['a', 'b', 'c', 'd']) {
    const card = { title: `${word}?`, detail: large(word), summaryHtml: large(word) }
    await queue.agent('withdraw', { id: (await queue.agent('notify', card)).id })
  }
  expect(size()).toBeGreaterThan(8 * MiB)
  queue.clock.jump(2 * DAY)
  queue.clock.advance(DAY)
  await expect.poll(size, { timeout: 10_000 }).toBeLessThan(MiB)
  expect(queue.core.store.db.pragma('integrity_check', { simple: true })).toBe('ok')
  expect((await queue.agent('notify', { title: 'Next?', detail: large('e') })).status).toBe('waiting')
})
