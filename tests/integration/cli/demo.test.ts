import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { PERSON_TOKEN, testFolders } from '../../support/host'

test("the demo's agents wait on real cards, react to answers, and leave nothing behind", async () => {
  const folders = testFolders()
  onTestFinished(folders.stop)
  const ownFiles = () => readdirSync(folders.env.HOME!, { recursive: true })
  const before = ownFiles()
  const ownRepository = join(folders.root, 'own.git')
  const env = { TMPDIR: folders.root, GIT_DIR: ownRepository }
  const demo = folders.cli(['demo', '--json'], { person: true, env })
  const { home, url } = JSON.parse((await demo.printed(/^\{.*\}(?=\n)/))[0])
  const person = (operation: string, body = {}): Promise<any> =>
    fetch(`${url}/v1/${operation}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${PERSON_TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    }).then((response) => response.json())
  const waiting = async () => {
    const { approvals } = await person('list')
    const open = approvals.filter((card) => card.status === 'waiting' && (card.listening || card.stop))
    return Object.fromEntries(open.map((card) => [card.agent, card]))
  }
  const answer = async (agent: string, how: object) =>
    expect(await person('answer', { id: (await waiting())[agent].id, ...how })).toMatchObject({ ok: true })
  const chat = async (session: string) => {
    const { entries } = await person('chat', { session })
    return entries
      .flatMap(({ content }) => (content.kind === 'turn' ? JSON.stringify(content.text) : []))
      .join('\n')
  }

  await expect.poll(async () => Object.keys(await waiting())).toHaveLength(6)
  const first = await waiting()
  expect(first).toMatchObject({
    migrator: {
      origin: { said: expect.stringContaining('staging'), recent: [{ ok: true }, {}, { ok: false }] },
    },
    'refund-fixer': { origin: { client: 'Codex', said: expect.stringContaining('41 tests') } },
    'link-fixer': { stop: 'question', ui: 'options' },
  })
  const { evidence } = (await person('show', { id: first['refund-fixer'].id })).approval
  expect(evidence).toMatchObject([{ kind: 'commits' }, { text: expect.stringContaining('+  while (true)') }])
  await expect
    .poll(async () => (await person('agents')).agents.map((it) => `${it.label}, ${it.client}, ${it.state}`))
    .toEqual(
      expect.arrayContaining([
        'Migrate invoices, Claude Code, needs_you',
        'Fix flaky tests, Gemini CLI, working',
        'Release notes, OpenCode, finished',
      ]),
    )
  const { entries } = await person('activity')
  expect(entries.map(({ text, verdict }) => `${text}: ${verdict}`).sort()).toEqual([
    'Run cat .env: deny',
    'Run ls migrations: allow',
    'Run make test-db: allow',
    'Run npm test: allow',
  ])

  await answer('migrator', { decision: 'approve', input: { command: 'make migrate DRY=1' } })
  await answer('link-fixer', { picks: ['Remove them'] })
  await answer('invoice-worker', { picks: ['Yes', 'Only the EU'] })
  await answer('backup-keeper', { text: 'Are they old?' })
  await answer('refund-fixer', { comments: [{ path: 'src/refunds.ts', line: 5, text: 'Not for ever' }] })
  await answer('search-planner', { text: 'Keep the old page' })
  await person('message', { session: 'billing', to: 'test-mender', text: 'Skip the slow one' })

  await expect.poll(waiting).toMatchObject({
    'refund-fixer': { revises: first['refund-fixer'].id },
    'search-planner': { revises: first['search-planner'].id },
    'backup-keeper': { detail: expect.stringContaining('90 days') },
  })
  await answer('refund-fixer', { decision: 'deny' })
  await answer('search-planner', { decision: 'approve' })
  for (const said of [/Got it.*Only the EU/, /would run `make migrate DRY=1`/, /Not pushed/, /Skip the slow/])
    await expect.poll(() => chat('billing')).toMatch(said)
  for (const said of [/act on this.*Remove them/, /would start on the plan/])
    await expect.poll(() => chat('docs-site')).toMatch(said)

  expect((await person('setupClient', { client: 'claude-code' })).error.code).toBe('ERR_FORBIDDEN')
  demo.child.kill('SIGINT')
  expect((await demo).code).toBe(0)
  expect([home, folders.home, ownRepository].filter(existsSync)).toEqual([])
  expect(ownFiles()).toEqual(before)
})
