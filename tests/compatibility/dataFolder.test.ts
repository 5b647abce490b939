import { hash } from 'node:crypto'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { send } from '../support/access'
import { testFolders } from '../support/host'
import { openTestQueue } from '../support/queue'
import { openRelease, RELEASED, RELEASES } from './releases'

test.each(RELEASES)('a data folder of release %s opens whole, and carries on', async (release) => {
  const {
    sayso,
    held: { token, exported },
  } = await openRelease(release)
  const folders = testFolders({ SAYSO_HOME: sayso.home })
  onTestFinished(sayso.stop)
  onTestFinished(folders.stop)
  const owner = {
    env: { SAYSO_PERSON_TOKEN: JSON.parse(readFileSync(join(sayso.home, 'owner.json'), 'utf8')).token },
  }

  const { exportedAt, approvals, ...held } = exported
  const stored = approvals.map(({ listening, ...approval }) => approval)
  expect((await folders.cli(['export'], owner)).json).toMatchObject({ ...held, approvals: stored })
  expect((await folders.cli(['audit', 'verify'], owner)).code).toBe(0)
  expect((await sayso.person('history', { query: 'archive' })).cards).toMatchObject([{ ref: 'Q-1' }])
  const decided = held.events.filter(
    ({ event, digest, session }) =>
      session === 'billing' &&
      (/^rule\.(allowed|denied)$/.test(event) || (event === 'approval.approved' && digest)),
  )
  expect(decided).not.toEqual([])
  expect(
    (await folders.cli(['activity', '--session', 'billing', '--json'], owner)).json.entries.map(
      ({ at }) => at,
    ),
  ).toEqual(decided.map(({ at }) => Date.parse(at)).reverse())
  expect((await sayso.person('rules')).grants).toMatchObject([{ rule: 'Bash(make test)' }])
  expect(
    (await folders.cli(['inbox'], { env: { SAYSO_URL: sayso.host.url, SAYSO_TOKEN: token } })).code,
  ).toBe(0)

  const { items } = await sayso.agent('inbox')
  expect(items.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    'outcome: No',
    'outcome: Approved',
    'message: @worker thanks',
  ])
  const answer = (id: string, version: number, name: string) =>
    sayso.person('answer', { id, version, session: 'billing', decision: 'approve' }, name)
  expect((await answer('Q-2', 2, 'owner')).earlier).toMatchObject([{ text: 'Where to?' }])
  await sayso.person('tokensAdd', { name: 'second', role: 'person' })
  expect((await answer('Q-7', 1, 'second')).status).toBe('approved')
  expect((await sayso.agent('notify', { title: 'Next?' })).ref).toBe('Q-8')
})

test('the teammates of 0.1.0 are members with no limit, on the tokens and devices that they had', async () => {
  const sayso = await openTestQueue({
    before(home) {
      cpSync(join(RELEASED, '0.1.0'), home, { recursive: true })
      const db = new Database(join(home, 'sayso.db'))
      const add = db.prepare(
        "INSERT INTO credentials VALUES (@kind, @kind, @kind, 'Zoë', @hash, NULL, 0, NULL)",
      )
      for (const kind of ['token', 'browser']) add.run({ kind, hash: hash('sha256', `her-${kind}`) })
      db.close()
    },
  })
  onTestFinished(sayso.stop)
  expect((await sayso.person('people')).people).toContainEqual({ name: 'Zoë', role: 'member' })
  for (const token of ['her-token', 'her-browser']) {
    const { json } = await send(sayso.host.url, '/v1/snapshot', { token, body: {} })
    expect(json).toMatchObject({ me: { name: 'Zoë' }, role: 'member' })
    expect(json.limitedTo).toBeUndefined()
  }
})
