import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { columnOf, expectAccessible, goTo } from '../support/browser'
import { type Desktop, dockOf, expect, test } from '../support/electron'

const closeWindow = async ({ app, page }: Desktop) => {
  const window = await app.browserWindow(page)
  await expect.poll(() => window.evaluate((main) => main.isVisible())).toBe(true)
  await window.evaluate((main) => main.close())
  return window
}

/** Keeps each call of one of Electron's methods, which still runs: this display has no tray to look at. */
const watch = ({ app }: Desktop, owner: 'Tray' | 'Notification' | 'globalShortcut', method: string) =>
  app.evaluateHandle(
    (electron: any, [name, key]) => {
      const target = electron[name!].prototype ?? electron[name!]
      const real = target[key!]
      const calls: { self: any; args: any[] }[] = []
      target[key!] = function (...args: unknown[]) {
        calls.push({ self: this, args })
        return real.apply(this, args)
      }
      return calls
    },
    [owner, method],
  )

test.describe('the floating dock', () => {
  test.use({ preferences: { floatingDock: true } })

  test('appears on top without the focus, decides with undo, and hides when nothing waits', async ({
    desktop,
  }) => {
    await closeWindow(desktop)
    await desktop.person('setPreferences', { undoMs: 30_000 })
    const asking = desktop.cli(['notify', '--ui', 'approve', '--title', 'Restart the queue?', '--json'])
    const id = await asking.cardId()
    const { dock, window, isVisible } = await dockOf(desktop)
    expect(await window.evaluate((floating) => floating.isFocused())).toBe(false)
    await expect(dock.getByRole('button', { name: 'Deny' })).toBeEnabled()
    await expectAccessible(dock)

    await dock.getByRole('button', { name: 'Deny' }).click()
    await dock.getByRole('button', { name: 'Undo' }).click()
    expect((await desktop.person('show', { id })).approval.status).toBe('waiting')

    await desktop.person('setPreferences', { undoMs: 0 })
    await dock.getByRole('button', { name: 'Approve' }).click()
    expect(await asking).toMatchObject({ code: 0, json: { status: 'approved', by: { via: 'desktop' } } })
    await expect.poll(isVisible).toBe(false)
  })

  test('takes one answer from a double click, and sends a long card to the window', async ({ desktop }) => {
    const main = await closeWindow(desktop)
    await desktop.person('setPreferences', { undoMs: 0 })
    const ask = (title: string, fields: object) => desktop.agent('notify', { title, ...fields })
    const first = await ask('Which region?', { choices: ['Frankfurt', 'Dublin'] })
    const second = await ask('Which backup region?', { choices: ['Frankfurt', 'Dublin'], session: 'infra' })
    await ask('Migrate?', { ui: 'approve', detail: 'It drops a table.\n\n'.repeat(40) })
    const { dock } = await dockOf(desktop)

    await dock.getByRole('radio', { name: 'Dublin' }).click()
    await dock.getByRole('button', { name: 'Send 1 pick' }).dblclick()
    await expect(dock.getByRole('heading', { name: 'Which backup region?' })).toBeVisible()
    await expect(dock.getByRole('radio', { name: 'Dublin' })).toBeEnabled()
    await expectAccessible(dock)
    expect((await desktop.person('show', { id: first.id })).approval.answer.picks).toMatchObject([
      { label: 'Dublin' },
    ])
    expect((await desktop.person('show', { id: second.id })).approval.status).toBe('waiting')

    await dock.getByRole('button', { name: 'Next card' }).click()
    await expect(dock.getByRole('heading', { name: 'Migrate?' })).toBeVisible()
    await dock.getByRole('button', { name: 'Open' }).click()
    await expect(columnOf(desktop.page)).toContainText('It drops a table.')
    await expect(dock.getByRole('button', { name: 'Approve' })).toBeHidden()
    expect(await main.evaluate((window) => window.isVisible())).toBe(true)
  })

  test('says who answered first, though nothing waits any more', async ({ desktop }) => {
    await closeWindow(desktop)
    await desktop.person('setPreferences', { undoMs: 30_000 })
    const { id } = await desktop.agent('notify', { title: 'Restart the queue?', ui: 'approve' })
    const { dock, isVisible } = await dockOf(desktop)
    await expect(dock.getByRole('button', { name: 'Approve' })).toBeEnabled()
    await dock.clock.install()

    await dock.getByRole('button', { name: 'Approve' }).click()
    await desktop.person('answer', { id, decision: 'deny' })
    await dock.clock.fastForward(30_000)

    await expect(dock.getByText(/Your answer to Q-1 did not go through.*owner/)).toBeVisible()
    expect(await isVisible()).toBe(true)
    await dock.getByRole('button', { name: 'Dismiss' }).click()
    await expect.poll(isVisible).toBe(false)
  })

  test('stays away while snoozed', async ({ desktop }) => {
    await closeWindow(desktop)
    await desktop.agent('notify', { title: 'Which region?' })
    const { dock, isVisible } = await dockOf(desktop)

    await dock.getByRole('button', { name: 'Snooze for an hour' }).click()
    await expect.poll(isVisible).toBe(false)

    await desktop.sleep(61 * 60_000)
    await expect.poll(isVisible).toBe(true)
  })
})

async function watchNotifications(desktop: Desktop) {
  await closeWindow(desktop)
  await desktop.app.evaluate(({ Notification }) => Object.assign(Notification, { isSupported: () => true }))
  const shown = await watch(desktop, 'Notification', 'show')
  const notices = () =>
    shown.evaluate((calls) =>
      calls.map(({ self }) => ({ words: `${self.title} ${self.body}`, silent: self.silent })),
    )
  return { shown, notices }
}

test('a burst makes one quiet notification, with keys masked, which opens its card', async ({ desktop }) => {
  const { shown, notices } = await watchNotifications(desktop)
  const key = `ghp_${'a1B2'.repeat(9)}`

  await desktop.agent('notify', { title: `Use ${key} to deploy?` })
  await Promise.all(Array.from({ length: 30 }, (_, n) => desktop.agent('notify', { title: `Step ${n}?` })))

  await expect
    .poll(notices)
    .toEqual([{ words: expect.stringMatching(/Use .*\[masked\] to deploy/), silent: true }])
  await shown.evaluate(([first]) => first!.self.emit('click'))
  await expect(columnOf(desktop.page)).toContainText(key)
  expect(await notices()).toHaveLength(1)
})

test('Settings says why a notification failed, until one is shown', async ({ desktop }) => {
  const { shown, notices } = await watchNotifications(desktop)
  await desktop.agent('notify', { title: 'Which region?' })
  await expect.poll(notices).toHaveLength(1)
  await shown.evaluate(([first]) => first!.self.emit('click'))
  await goTo(desktop.page, 'settings')

  const problem = desktop.page.getByText('The last notification was not shown (not allowed).')
  await shown.evaluate(([first]) => first!.self.emit('failed', {}, 'not allowed'))
  await expect(problem).toBeVisible()
  await shown.evaluate(([first]) => first!.self.emit('show'))
  await expect(problem).toBeHidden()
})

test('a finished turn notifies, for a person who asked for that', async ({ desktop }) => {
  const { notices } = await watchNotifications(desktop)
  await desktop.agent('turn', { state: 'waiting', text: 'Before the switch' })
  await desktop.page.evaluate(() => (window as any).sayso.setDesktopPreferences({ notifyOnTurnEnd: true }))
  await desktop.agent('turn', { state: 'waiting', text: 'All tests pass.' })

  await expect.poll(notices).toMatchObject([{ words: 'agent in project finished its turn All tests pass.' }])
})

test('a long task notifies when it finishes', async ({ desktop }) => {
  const { notices } = await watchNotifications(desktop)
  await desktop.agent('turn', { state: 'working' })
  await desktop.sleep(6 * 60_000)
  await desktop.agent('turn', { state: 'waiting', text: 'All tests pass.' })

  await expect.poll(notices).toMatchObject([{ words: 'Finished: agent After 6 min in project' }])
})

test('with the sound on, a card makes it play though no window is open', async ({ desktop }) => {
  await goTo(desktop.page, 'settings')
  const sound = desktop.page.getByRole('switch', { name: 'Play a sound' })
  await sound.click()
  await expect(sound).toBeChecked()
  await closeWindow(desktop)
  const heard = await desktop.app.evaluateHandle(({ app }) => {
    const pages: string[] = []
    app.on('web-contents-created', (_, page) =>
      page.on('audio-state-changed', ({ audible }) => audible && pages.push(page.getURL())),
    )
    return pages
  })
  await desktop.agent('notify', { title: 'Which region?' })
  await expect.poll(() => heard.jsonValue()).toEqual(['app://sayso/?sound'])
})

test('the tray counts the cards, opens one, and pauses', async ({ desktop }) => {
  const menus = await watch(desktop, 'Tray', 'setContextMenu')
  const labels = () => menus.evaluate((calls) => calls.at(-1)?.args[0].items.map((item: any) => item.label))
  const choose = (label: string) =>
    menus.evaluate((calls, start) => {
      const chosen = calls.at(-1)!.args[0].items.find((item: any) => item.label.startsWith(start))
      setImmediate(() => chosen.click())
    }, label)

  const { id } = await desktop.agent('notify', { title: 'Which region?' })
  await desktop.agent('notify', { title: 'Which size?' })
  await expect.poll(labels).toContain('2 cards waiting on you')
  await desktop.person('snooze', { id, until: Date.now() + 3_600_000 })
  await expect.poll(labels).toContain('1 card waiting on you')

  await test.step("with a team, it counts only one's own", async () => {
    await desktop.person('tokensAdd', { name: 'alice', role: 'person' })
    const third = await desktop.agent('notify', { title: 'Which colour?' })
    await expect.poll(labels).toContain('2 cards waiting on you')
    await desktop.person('assign', { id: third.id, to: 'alice' })
    await expect.poll(labels).toContain('1 card waiting on you')
  })

  await choose('project · Which size?')
  await expect(columnOf(desktop.page)).toContainText('Which size?')
  await choose('Pause')
  await expect(desktop.page.getByRole('navigation')).toContainText('Paused')
})

test('a shortcut set in Settings opens the oldest card while the window is in front, and start at login is a switch', async ({
  desktop,
}) => {
  const { page } = desktop
  const registered = await watch(desktop, 'globalShortcut', 'register')
  const menus = await watch(desktop, 'Tray', 'setContextMenu')
  await desktop.agent('notify', { title: 'The oldest card' })
  await desktop.agent('notify', { title: 'The newest card' })
  await expect.poll(() => menus.evaluate((calls) => calls.length)).toBeGreaterThan(0)
  await goTo(page, 'settings')

  if (process.platform === 'linux') {
    const entry = join(desktop.env.HOME!, '.config/autostart/sayso.desktop')
    const atLogin = page.getByRole('switch', { name: 'Start at login' })
    await atLogin.click()
    await expect(atLogin).toBeChecked()
    expect(readFileSync(entry, 'utf8')).toContain(`"--data-folder=${desktop.home}" "--background"`)
    await atLogin.click()
    await expect(atLogin).not.toBeChecked()
    expect(existsSync(entry)).toBe(false)
    writeFileSync(join(desktop.home, 'demo'), '')
    await atLogin.click()
    await expect(page.getByText('The demo changes nothing')).toBeVisible()
    expect(existsSync(entry)).toBe(false)
  }

  await page.getByRole('button', { name: 'Set shortcut' }).click()
  await page.keyboard.press('Control+Alt+F9')
  await expect(page.getByText('Ctrl+Alt+F9')).toBeVisible()
  await registered.evaluate(([call]) => call!.args[1]())
  await expect(columnOf(page)).toContainText('The oldest card')
})
