import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, expectAccessible, goTo, signIn, test } from '../support/browser'

test('the first run connects a client after showing the changes, and Settings disconnects it', async ({
  page,
  host,
}) => {
  const hooks = join(host.env.HOME!, '.codex/hooks.json')
  mkdirSync(dirname(hooks))
  await signIn(page, host)
  await expect(page.getByRole('button', { name: 'From Codex' })).toBeVisible()
  await expect(page.getByText('sayso setup mcp')).toBeHidden()
  await page.getByText('Other agents').click()
  await expect(page.getByText('sayso setup mcp')).toBeVisible()
  await page.getByRole('button', { name: 'Connect Codex' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByText('the hooks', { exact: true }).click()
  await expect(dialog.getByText('"onFailure": "block"')).toBeVisible()
  expect(existsSync(hooks)).toBe(false)
  await expectAccessible(page)

  await dialog.getByRole('button', { name: 'Connect' }).click()
  await expect(dialog.getByText("Trust Sayso's hooks")).toBeVisible()
  expect(readFileSync(hooks, 'utf8')).toContain('hook codex')
  await dialog.getByRole('button', { name: 'Done' }).click()
  await expect(page.getByText('Needs your trust')).toBeVisible()

  await goTo(page, 'settings')
  await page.getByRole('button', { name: 'Disconnect Codex' }).click()
  await dialog.getByRole('button', { name: 'Disconnect' }).click()
  await expect(dialog.getByText('Codex is disconnected.')).toBeVisible()
  expect(existsSync(hooks)).toBe(false)
})

test("a mistake in a client's settings is shown with its line", async ({ page, host }) => {
  mkdirSync(join(host.env.HOME!, '.claude'))
  writeFileSync(join(host.env.HOME!, '.claude/settings.json'), '{\n  oops\n}')
  await signIn(page, host, 'settings')
  await expect(page.getByRole('region', { name: 'Agents' })).toContainText('settings.json, line 2')
})

test('a client that asks for nothing is made to ask only by its switch', async ({ page, host }) => {
  mkdirSync(join(host.env.HOME!, '.config/opencode'), { recursive: true })
  await signIn(page, host)
  await page.getByRole('button', { name: 'Connect OpenCode' }).click()
  const dialog = page.getByRole('dialog')
  const offer = dialog.getByRole('switch', { name: 'Make it ask before commands and edits' })
  await expect(offer).not.toBeChecked()
  await offer.click()
  await dialog.getByRole('button', { name: 'Connect' }).click()
  await expect(dialog.getByText('OpenCode is connected.')).toBeVisible()
  const plugin = join(host.env.HOME!, '.config/opencode/plugins/sayso.js')
  expect(readFileSync(plugin, 'utf8')).toContain('"asks": true')
})
