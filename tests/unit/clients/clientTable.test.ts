import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { CLIENTS } from '../../../main/clients/list'
import { PAGE, withClientTable } from '../../../scripts/clientTable'

const page = readFileSync(PAGE, 'utf8').replaceAll('\r\n', '\n')

test('the manual says what each client declares; `node scripts/clientTable.ts` updates it', () => {
  expect(page).toBe(withClientTable(page, CLIENTS))
})

test('a client that changes what it can do changes the table', () => {
  const [first, ...others] = CLIENTS
  expect(withClientTable(page, [{ ...first!, can: [] }, ...others])).toContain('| Approve its prompts | no |')
})
