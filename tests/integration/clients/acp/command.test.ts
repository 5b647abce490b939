import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { SAYSO, testFolders } from '../../../support/host'

const { cli, env, home, cwd, stop } = testFolders()
afterAll(stop)

const through = (script: string, stdin?: string) => cli(['acp', '--', 'sh', '-c', script], { stdin })

test("the agent's output, errors and exit code are its own, though a program that it left keeps the pipe", async () => {
  const run = through('cat; printf oops >&2; sleep 5 2>/dev/null & exit 7', 'one\r\ntwo')
  expect(await run).toMatchObject({ stdout: 'one\r\ntwo', stderr: 'oops', code: 7 })
})

test('a signal reaches the agent, and the proxy ends as the agent did', async () => {
  const run = through('echo ready; exec sleep 30')
  await run.printed(/ready/)
  run.child.kill('SIGTERM')
  expect((await run).signal).toBe('SIGTERM')
})

test('an agent that cannot be started is named, with what to do', async () => {
  expect(await cli(['acp', '--', 'no-such-agent'])).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/no-such-agent could not be started.*\n.*whole path/),
  })
})

test.runIf(process.platform === 'linux')(
  'in a terminal, as when an editor signs the person in, the agent has the keyboard',
  () => {
    const line = `'${process.execPath}' '${SAYSO}' acp -- sh -c 'test -t 0 && test -t 1 && exit 5'`
    expect(spawnSync('script', ['-qec', line, '/dev/null'], { env }).status).toBe(5)
  },
)

test('setup takes a command for no other client', async () => {
  expect((await cli(['setup', 'codex', '--json', '--', '--dry-run'])).json.error.code).toBe('ERR_INPUT')
})

test("setup's entry runs the agent through Sayso, and by itself once Sayso or its data folder is gone", async () => {
  const agent = ['sh', '-c', 'echo "${SAYSO_ACP_PID:+through }$0"; cat', "it's"]
  const { entries } = (await cli(['setup', 'acp', '--json', '--', ...agent])).json
  expect(entries.map(({ editor }: any) => editor)).toEqual(['Zed', 'JetBrains'])
  const { type, command, args } = entries[0].entry.agent_servers['sh with Sayso']
  expect(type).toBe('custom')
  const start = () =>
    spawnSync(command, args, { cwd, env: { ...env, PATH: '/usr/bin:/bin' }, input: 'hi', encoding: 'utf8' })
  expect(start()).toMatchObject({ stdout: "through it's\nhi", stderr: '' })

  const launcher = join(home, 'bin/sayso-launcher')
  writeFileSync(launcher, readFileSync(launcher, 'utf8').replaceAll('sayso.cjs', 'gone.cjs'))
  expect(start()).toMatchObject({ stdout: "it's\nhi", stderr: '' })
  rmSync(home, { recursive: true })
  expect(start()).toMatchObject({ stdout: "it's\nhi", stderr: '' })
})
