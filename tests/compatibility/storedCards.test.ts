import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { openRelease } from './releases'

async function openFirstRelease() {
  const { sayso } = await openRelease('0.1.0')
  onTestFinished(sayso.stop)
  return sayso
}

test('a card stored by 0.1.0 is found when it is asked again', async () => {
  const sayso = await openFirstRelease()
  const tidied = await sayso.agent('notify', {
    title: 'Cache clean-up.\nRemove old thumbnails? Recommended: no.',
  })
  expect(tidied).toMatchObject({ ref: 'Q-3', status: 'answered' })
  const call = { tool: 'Bash', input: { command: 'terraform apply' }, cwd: '/srv/billing', call: 'retry' }
  expect((await sayso.agent('gate', call)).outcome).toMatchObject({ ref: 'Q-7', status: 'waiting' })
})

test('once opened, the database has a format that 0.1.0 refuses, and a backup that it reads', async () => {
  const { home } = await openFirstRelease()
  const formatOf = (name: string) => {
    const db = new Sqlite(join(home, name), { readonly: true })
    onTestFinished(() => void db.close())
    return db.pragma('user_version', { simple: true })
  }
  expect(formatOf('sayso.db')).toBeGreaterThan(4)
  expect(formatOf('sayso.db.format-4.backup')).toBe(4)
})
