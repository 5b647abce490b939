import { columnOf, expect, expectAccessible, goTo, signIn, test } from '../support/browser'
import { gatedCommand } from '../support/sampleCards'

function migrate(agent: string, said: string) {
  const asked = gatedCommand('make migrate `date`')
  const recent = [
    { tool: 'Write', text: 'migrations/__init__.py', ok: true },
    { tool: 'Bash', text: 'make test-db', ok: false },
  ]
  const context = { said, recent, task: 'Move the invoices table', terminal: `terminal of ${agent}` }
  return { ...asked, agent, origin: { ...asked.origin, ...context } }
}

test('what the agent said is in the dock, on the card and in the Summary, as text', async ({
  page,
  host,
}) => {
  await host.agent('gate', migrate('one', 'Careful: <img src=x> `DATABASE_URL` points at **staging**.'))
  const said = 'Careful: <img src=x> DATABASE_URL points at staging.'
  await signIn(page, host, 'session=project')
  const dock = page.getByRole('region', { name: 'Dock' })
  await expect(dock).toContainText(`It said: ${said}`)
  await expect(dock.getByRole('heading')).toHaveText('Run make migrate `date`')
  await dock.getByRole('button', { name: 'Open' }).click()
  await expect(columnOf(page).getByRole('figure', { name: 'It said' })).toContainText(said)
  await expect(columnOf(page).getByText('Move the invoices table')).toHaveCount(1)
  await page.getByText('1 call failed before this').click()
  await expect(columnOf(page).getByRole('definition')).toHaveText([
    'Ship the release',
    'Write migrations/__init__.py',
    'Bash make test-db failed',
  ])
  await expect(page.locator('[aria-disabled=true]')).toHaveCount(0)
  await expectAccessible(page)
  await page.keyboard.press('s')
  await expect(page.frameLocator('iframe').locator('body')).toContainText(said)
})

test('two terminals that ask the same are one row naming both, and each is heard before one answer', async ({
  page,
  host,
}) => {
  await signIn(page, host)
  const { outcome } = await host.agent('gate', migrate('one', 'This is the local database.'))
  await host.agent('gate', migrate('two', 'This points at STAGING.'))
  await host.agent('gate', { ...migrate('three', 'Elsewhere.'), session: 'project', cwd: host.root })
  await expect(page.locator('.card-line')).toHaveText([
    /2 identical asks.*invoices table \(one, two\)/,
    /Q-3/,
  ])
  await goTo(page, `approvals&card=${outcome.id}`)
  await expect(page.getByRole('checkbox', { name: /said: This points at STAGING/ })).toBeVisible()
})
