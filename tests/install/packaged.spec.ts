import { spawn } from 'node:child_process'
import { rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { chromium } from '@playwright/test'
import { SANDBOX_FLAGS } from '../../main/platform/electronRuntime'
import { columnOf, goTo } from '../support/browser'
import { DISPLAY_ENV, expect, ROOT, test } from '../support/electron'
import { endHost, expectQuickHook, expectWholeAndNoMore, run } from './installed'

const OFF = '0'.charCodeAt(0)
// Away from the checkout, where Node would find in node_modules whatever the package lacks.
const DIST = join(tmpdir(), `sayso-packaged-${process.pid}`)
const APP = join(DIST, 'linux-unpacked/sayso-desktop')
const CLI = join(DIST, 'linux-unpacked/resources/bin/sayso')

test.skip(process.platform !== 'linux', 'It checks the Linux build.')
test.beforeAll(async () => {
  test.setTimeout(10 * 60_000)
  await run(process.execPath, ['scripts/package.ts', '--dir', `--config.directories.output=${DIST}`], {
    cwd: ROOT,
  })
})
test.afterAll(() => rmSync(DIST, { recursive: true, force: true }))

test('the packaged app cannot be used as Node, nor be given options or an inspector', async () => {
  expect(await getCurrentFuseWire(APP)).toMatchObject({
    [FuseV1Options.RunAsNode]: OFF,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: OFF,
    [FuseV1Options.EnableNodeCliInspectArguments]: OFF,
  })
})

test('the packaged app holds the whole build, and no tool of the tests', () => {
  expectWholeAndNoMore(join(DIST, 'linux-unpacked/resources/app'), DIST)
})

test("the packaged app's own command opens it and sets up a quick hook, through a link", async ({
  folders,
}) => {
  const { root, cwd, env, hostFile } = folders
  symlinkSync(CLI, join(root, 'sayso'))

  expect(await run(join(root, 'sayso'), [], { cwd, env: { ...env, ...DISPLAY_ENV } })).toBe(
    'Sayso is open.\n',
  )

  expect(hostFile().kind).toBe('desktop')
  await expectQuickHook((args) => run(join(root, 'sayso'), args, { cwd, env }), folders)
  await endHost(hostFile())
})

test('in the packaged app an agent asks, the Summary shows, and a click answers', async ({ folders }) => {
  const { cwd, env, hostFile } = folders
  // Playwright's own launcher needs the inspector, which a fuse has turned off.
  const app = spawn(APP, ['--remote-debugging-port=0', ...SANDBOX_FLAGS], { env: { ...env, ...DISPLAY_ENV } })
  const address = new Promise<string>((resolve) =>
    createInterface({ input: app.stderr }).on(
      'line',
      (line) => line.includes('ws://') && resolve(line.split(' ').at(-1)!),
    ),
  )
  const [context] = (await chromium.connectOverCDP(await address)).contexts()
  const page = context!.pages()[0] ?? (await context!.waitForEvent('page'))
  await expect(page.getByRole('heading', { level: 1, name: 'Approvals' })).toBeVisible()

  const asking = run(CLI, ['notify', '--ui', 'approve', '--title', 'Ship it?', '--json'], { cwd, env })
  await expect(page.getByText('Ship it?')).toBeVisible()
  const [{ id }] = (await folders.agent('list')).approvals
  await goTo(page, `approvals&card=${id}&summary`)
  await expect(page.frameLocator('iframe').locator('body')).toContainText('Ship it?')
  await page.getByRole('tab', { name: 'Decide' }).click()
  await columnOf(page).getByRole('button', { name: 'Approve' }).click()

  expect(JSON.parse(await asking)).toMatchObject({ status: 'approved', by: { via: 'desktop' } })
  await endHost(hostFile())
})
