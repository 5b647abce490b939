import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { columnOf, expect, expectAccessible, goTo, signIn, test } from '../support/browser'
import type { TestHost } from '../support/host'

async function ask(host: TestHost, tool: string, input: unknown, more = {}) {
  const { outcome } = await host.agent('gate', { tool, input, call: randomUUID(), ...more })
  return { id: outcome.id, place: `session=project&card=${outcome.id}` }
}

/** A card names its folder only where that is not its Session's. */
const elsewhere = (host: TestHost) => ({ session: 'project', cwd: host.root })

test('a command shows with its risks and its marks, and an edit as a diff', async ({ page, host }) => {
  const action = columnOf(page).getByRole('region', { name: 'What will run' })
  await signIn(page, host, (await ask(host, 'Bash', { command: 'rm -rf build # \u202e<b>safe</b>' })).place)
  await expect(action).toContainText('rm -rf build # ⟨U+202E⟩<b>safe</b>')
  await expect(action.getByRole('mark')).toHaveText('⟨U+202E⟩')
  await expect(action.getByRole('list', { name: 'Risks' })).toContainText(/delete/i)
  await expect(action.getByRole('row', { name: 'Folder' })).toBeHidden()
  await expect(action.getByRole('button', { name: 'Edit' })).toBeHidden()
  await expectAccessible(page)

  const edit = { file_path: 'tax.ts', old_string: 'keep\nrate = 19', new_string: 'keep\nrate = 21' }
  await goTo(page, (await ask(host, 'Edit', edit, elsewhere(host))).place)
  await expect(action.getByRole('row', { name: 'Folder' })).toContainText(host.root)
  await expect(action.locator('.view-line')).toHaveText(['keep', '-rate = 19', '+rate = 21'])
  await expectAccessible(page)
})

test('a short script stands on its card, and a link to no card says so', async ({ page, host }) => {
  writeFileSync(join(host.cwd, 'Makefile'), 'seed:\n\tpsql -f seed.sql\n')
  await signIn(page, host, (await ask(host, 'Bash', { command: 'make seed' })).place)
  await expect(columnOf(page)).toContainText(/What make seed runs.*psql -f seed\.sql/s)
  await goTo(page, 'approvals&card=nope')
  await expect(page.getByRole('heading', { name: 'There is no such card' })).toBeVisible()
})

test('the input that is approved is the one that the person edited', async ({ page, host }) => {
  const { id, place } = await ask(host, 'mail', { to: 'ann', copies: [1, 2] }, { editable: true })
  await signIn(page, host, place)
  const card = columnOf(page)
  const approve = card.getByRole('button', { name: /^Approve/ })
  await expect(approve).toBeEnabled()
  await card.getByRole('button', { name: 'Edit before approving' }).click()
  await card.getByRole('textbox', { name: 'to' }).fill('bob')
  await card.getByRole('textbox', { name: 'copies' }).fill('[1,')
  await expect(card).toContainText('This is not JSON yet')
  await expect(approve).toBeDisabled()
  await expectAccessible(page)

  await card.getByRole('textbox', { name: 'copies' }).fill('[1]')
  await expect(card.getByRole('row', { name: 'to bob' })).toBeVisible()
  await approve.click()
  const outcome = await host.agent('wait', { id, waitMs: 60_000 })
  expect([outcome.status, outcome.input]).toEqual(['approved', { to: 'bob', copies: [1] }])
})

test('nearly 1 MiB is drawn only as far as it is read, and its end can be reached', async ({
  page,
  host,
}) => {
  const action = columnOf(page).getByRole('region', { name: 'What will run' })
  const content = `${'line\n'.repeat(170_000)}the last line`
  await signIn(
    page,
    host,
    (await ask(host, 'Write', { file_path: 'big.txt', content }, elsewhere(host))).place,
  )
  await expect(action).toContainText('+170,001')
  await action.getByRole('row', { name: 'Folder' }).scrollIntoViewIfNeeded()
  await expect(action).toContainText('the last line')
  expect(await action.locator('.view-line').count()).toBeLessThan(1000)

  await goTo(
    page,
    (await ask(host, 'Bash', { command: `echo ${'a'.repeat(1_000_000)}; touch the-end` }, elsewhere(host)))
      .place,
  )
  await expect(action).toContainText('A long command')
  await action.getByRole('row', { name: 'Folder' }).scrollIntoViewIfNeeded()
  await expect(action).toContainText('touch the-end')
})

test("the chat shows a tool's call as running, then as its table, and says when one failed", async ({
  page,
  host,
}) => {
  await host.agent('post', { tool: 'query', call: 'one', state: 'running' })
  await signIn(page, host, 'session=project')
  await expect(page.getByText('Running…')).toBeVisible()
  await host.agent('post', { tool: 'query', call: 'one', result: '[{"city": "Oslo", "rows": 3}]' })
  await host.agent('post', { tool: 'query', result: [] })
  await host.agent('post', { tool: 'query', state: 'failed', error: 'No such table' })
  await expect(page.getByRole('row', { name: 'Oslo 3' })).toBeVisible()
  await expect(page.getByText('Running…')).toBeHidden()
  await expect(page.getByText('No result')).toBeVisible()
  await expect(page.getByText('Failed: No such table')).toBeVisible()
  await expectAccessible(page)
})

test("a person's edit of a file change shows as a diff, and so does a call in the chat", async ({
  page,
  host,
}) => {
  const input = { file_path: 'tax.ts', old_string: 'rate = 19', new_string: 'rate = 21' }
  await host.agent('post', { tool: 'Write', input: { file_path: 'a.ts', content: 'earlier' } })
  await signIn(page, host, (await ask(host, 'Edit', input, { editable: true })).place)
  const card = columnOf(page)
  await card.getByRole('button', { name: 'Edit before approving' }).click()
  await card.getByRole('textbox', { name: 'new_string' }).fill('rate = 7')
  await expect(card.locator('.view-line')).toHaveText(['-rate = 19', '+rate = 7'])
  await card.getByRole('button', { name: 'Discard edit' }).click()
  await expect(card.locator('.view-line')).toHaveText(['-rate = 19', '+rate = 21'])

  await host.agent('post', { tool: 'Write', input: { file_path: 'a.ts', content: 'live' } })
  await expect(page.locator('.view-call .view-line')).toHaveText(['+earlier', '+live'])
})
