import { columnOf, expect, goTo, signIn, test } from '../support/browser'
import { approveCard, EXPORT_CARD } from '../support/sampleCards'

test('a link signs in once, and leaves no code in the address', async ({ page, host, browser }) => {
  await page.goto(host.url)
  await expect(page.getByText('This browser is not signed in')).toBeVisible()
  await page.getByLabel('Open the link here, or paste it').fill(host.link)
  await page.getByRole('button', { name: 'Sign in' }).click()
  await expect(page.getByText('Welcome to Sayso')).toBeVisible()

  const other = await browser.newPage()
  await other.goto(host.link)
  await expect(other.getByRole('alert')).toContainText('link')
  await expect(other.getByText('This browser is not signed in')).toBeVisible()
  expect(other.url()).not.toContain('pair')
  await other.close()
})

test('the host is killed while an agent waits and the person types, and nothing is lost', async ({
  page,
  host,
}) => {
  const asking = host.cli(['notify', '--card', '-', '--json'], { stdin: JSON.stringify(EXPORT_CARD) })
  await signIn(page, host, `session=project&card=${await asking.cardId()}`)
  await page.getByRole('radio', { name: /^No/ }).click()
  await page.getByLabel('Reply').fill('Before')

  await host.kill()
  await expect(page.getByText('Reconnecting…')).toBeVisible()
  await page.getByLabel('Reply').pressSequentially(' and during')
  await page.getByLabel('Message project').fill('Half a thought')
  await expect(page.getByRole('button', { name: 'Send 2 picks' })).toBeDisabled()
  await host.restart()
  await expect(page.getByText('Reconnecting…')).toBeHidden()

  await page.reload()
  await expect(page.getByLabel('Message project')).toHaveValue('Half a thought')
  await page.getByRole('button', { name: 'Send 2 picks with note' }).click()
  expect((await asking).json).toMatchObject({
    picks: [{ label: 'No' }, { label: 'All regions' }],
    text: 'Before and during',
  })
})

test('a message whose receipt was lost is not sent twice, even after a reload', async ({ page, host }) => {
  await host.agent('turn', { state: 'working' })
  await signIn(page, host, 'session=project')
  await page.route('**/v1/message', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  const box = page.getByLabel('Message project')
  await box.fill('Only once')
  await box.press('Enter')
  await expect(page.getByRole('alert')).toContainText('cannot be reached')

  await page.reload()
  await page.getByRole('button', { name: 'Send message' }).click()
  await expect(box).toHaveValue('')
  expect((await host.agent('inbox')).items.map(({ text }) => text)).toEqual(['Only once'])
})

test('a reply whose receipt was lost shows as sent, and does not come back as a draft', async ({
  page,
  host,
}) => {
  const { id } = await host.agent('notify', EXPORT_CARD)
  await signIn(page, host, `approvals&card=${id}`)
  await page.route('**/v1/answer', (route) => route.fetch().then(() => route.abort()))
  await page.getByLabel('Reply').fill('Why tonight?')
  const failed = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/v1/answer'))
  await page.getByRole('button', { name: 'Send reply only' }).click()
  await failed
  await expect(columnOf(page)).toContainText('Sent · waiting for agent to pick up your reply to Q-1')
  await expect(page.getByRole('alert')).toBeHidden()

  await host.agent('ack', { id, version: 1 })
  await host.agent('update', { id, whatChanged: 'The ledger closes tomorrow.' })
  await expect(page.getByLabel('Reply')).toHaveValue('')
  await expect(columnOf(page)).toContainText('Why tonight?')
})

test('a screen that missed a change asks for everything again', async ({ page, host }) => {
  await page.addInitScript(() => {
    window.EventSource = class extends EventSource {
      constructor(url) {
        super(url)
        this.addEventListener(
          'message',
          (event) => event.data.includes('Missed') && event.stopImmediatePropagation(),
        )
      }
    }
  })
  await signIn(page, host)
  await host.agent('notify', approveCard('Missed'))
  await host.agent('notify', approveCard('Seen'))
  await expect(page.getByRole('button', { name: /Q-\d/ })).toContainText(['Missed', 'Seen'])
  await goTo(page, 'approvals&card=gone')
  await expect(page.getByRole('heading', { name: 'There is no such card' })).toBeVisible()
})

test('Send says that the host is frozen, keeps the words, and sends them once after it thaws', async ({
  page,
  host,
}) => {
  await host.agent('turn', { state: 'working' })
  await host.agent('post', { tool: 'list_pages' })
  await page.clock.install()
  await signIn(page, host, 'session=project')
  // A chat that is still loading would say so too.
  await expect(page.getByText('list_pages')).toBeVisible()
  const box = page.getByLabel('Message project')
  await box.fill('Only once')

  process.kill(host.pid, 'SIGSTOP')
  try {
    await box.press('Enter')
    await page.clock.runFor(9000)
    await expect(page.getByRole('alert')).toContainText('not responding')
  } finally {
    process.kill(host.pid, 'SIGCONT')
  }

  await page.getByRole('button', { name: 'Send message' }).click()
  await expect(box).toHaveValue('')
  expect((await host.agent('inbox')).items.map(({ text }) => text)).toEqual(['Only once'])
})
