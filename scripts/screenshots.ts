// Takes the manual's pictures of the real app, with the demo's cards. After a build:
//   xvfb-run -a -s '-screen 0 2880x2000x24' node scripts/screenshots.ts
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { _electron, type Page } from '@playwright/test'
import { findElectron, SANDBOX_FLAGS } from '../main/platform/electronRuntime.ts'

/** The card that has the most context. */
const SHOWN = 'Run make migrate'

async function inBothThemes(page: Page, prefix: string): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    await page.screenshot({ path: `docs/images/${prefix}${colorScheme}.png`, animations: 'disabled' })
  }
}

const demo = spawn(process.execPath, ['out/main/sayso.cjs', 'demo', '--browser', '--json'], {
  stdio: ['ignore', 'pipe', 'inherit'],
})
try {
  const { home } = JSON.parse(String(await once(demo.stdout, 'data')))
  const app = await _electron.launch({
    executablePath: findElectron(process.cwd()),
    args: ['.', `--data-folder=${home}`, '--force-device-scale-factor=2', ...SANDBOX_FLAGS],
  })
  const page = await app.firstWindow()
  await (await app.browserWindow(page)).evaluate((window) => window.setContentSize(1280, 680))
  await page.getByRole('link', { name: 'Approvals 6 waiting' }).waitFor()
  await page.getByRole('main').getByText(SHOWN).click()
  await page.getByRole('button', { name: 'Approve', exact: true }).click({ trial: true })
  await page.mouse.move(0, 0)
  await inBothThemes(page, '')

  await page.getByRole('main').getByText('Run git push').click()
  await page.getByRole('button', { name: 'Review', exact: true }).click()
  await page.getByLabel('Seen: src/refunds.test.ts').check()
  await page.locator('[data-spot]', { hasText: 'while (true)' }).locator('[data-handle]').click()
  await page.getByRole('textbox', { name: /^Comment/ }).fill('This must not retry for ever.')
  await page.getByRole('button', { name: 'Done' }).click()
  await page.mouse.move(0, 0)
  await inBothThemes(page, 'review-')

  await (await app.browserWindow(page)).evaluate((window) => window.close())
  const floating = app.windows()[1] ?? (await app.waitForEvent('window'))
  const title = floating.getByRole('heading', { name: SHOWN })
  while (!(await title.isVisible())) await floating.getByLabel('Next card').click({ delay: 300 })
  await floating.getByRole('button', { name: 'Approve', exact: true }).click({ trial: true })
  await floating.mouse.move(0, 0)
  await inBothThemes(floating, 'floating-')
  await app.close()
} finally {
  if (demo.kill()) await once(demo, 'exit')
}
