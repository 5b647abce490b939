import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { PERSON_TOKEN, startTestHost } from '../support/host'
import { runTool } from './tools'

const PROGRAM = `
import { answer, notify, wait } from './sayso'

export async function askAndApprove(agent: string, person: string) {
  const asker = { agent: 'builder', session: 'shop' }
  const asked = await notify({ auth: agent, body: { ...asker, title: 'Ship it?', ui: 'approve' }, throwOnError: true })
  const id: string = asked.data.id
  const refused = await answer({ auth: agent, body: { id, decision: 'approve' } })
  await answer({ auth: person, body: { id, decision: 'approve' }, throwOnError: true })
  const { data } = await wait({ auth: agent, body: { ...asker, id }, throwOnError: true })
  return { refusal: refused.error?.error.code, status: data.status }
}
`

test('a client that is generated from openapi.json compiles, asks and is answered', async () => {
  const host = await startTestHost()
  onTestFinished(() => host.stop())
  const { url, agentToken } = host.hostFile()
  writeFileSync(join(host.cwd, 'openapi.json'), await (await fetch(`${url}/v1/openapi.json`)).text())
  writeFileSync(join(host.cwd, 'program.ts'), PROGRAM)

  expect(await runTool(host, 'openapi-ts', '-i', './openapi.json', '-o', 'sayso')).toMatchObject({ code: 0 })
  const options = '--strict --target es2022 --module commonjs --outDir built'.split(' ')
  expect(await runTool(host, 'tsc', ...options, 'program.ts')).toMatchObject({ code: 0, stdout: '' })
  const { askAndApprove } = await import(join(host.cwd, 'built/program.js'))
  expect(await askAndApprove(agentToken, PERSON_TOKEN)).toEqual({
    refusal: 'ERR_FORBIDDEN',
    status: 'approved',
  })
})
