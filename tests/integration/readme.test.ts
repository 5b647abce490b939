import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startTestHost, type TestHost } from '../support/host'

const ROOT = resolve(import.meta.dirname, '../..')
const README = readFileSync(join(ROOT, 'README.md'), 'utf8')
const [first, next, asking, scripted, ...others] = [...README.matchAll(/```sh\n(.*?)```/gs)].map(
  ([, block]) => block!,
)

let host: TestHost
beforeAll(async () => {
  host = await startTestHost()
})
afterAll(() => host.stop())

/** Runs lines of the README in Bash, as a user with a home and a global npm folder of their own. */
function typeIn(lines: string, cwd = host.cwd) {
  const prefix = join(host.root, 'npm')
  const PATH = [join(prefix, 'bin'), host.env.PATH].join(delimiter)
  const env = { ...host.env, PATH, TMPDIR: host.root, npm_config_prefix: prefix, npm_config_offline: 'true' }
  const shell = spawn('bash', ['-c', lines], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
  let printed = ''
  for (const stream of [shell.stdout, shell.stderr]) {
    stream.on('data', (chunk) => {
      printed += chunk
    })
  }
  return { shell, printed: () => printed, ended: once(shell, 'close').then(([code]) => ({ code, printed })) }
}

async function approveTheOpenCard() {
  const open = async () => (await host.person('list')).approvals
  await expect.poll(open).toHaveLength(1)
  await host.person('answer', { id: (await open())[0].id, decision: 'approve' })
}

test("the README's commands do what it says", async () => {
  // The first block is what is running now, and a new block needs a step here.
  expect(first).toMatch(/^npm start .*\nnpm test .*\n$/)
  expect(others).toEqual([])

  const [linkLine, demoLine, setupLine, runLine] = next!.trim().split('\n')
  expect((await typeIn(linkLine!, ROOT).ended).code).toBe(0)

  const asked = typeIn(asking!)
  await approveTheOpenCard()
  expect(await asked.ended).toMatchObject({
    code: 0,
    printed: expect.stringContaining('Q-1 approved by owner'),
  })

  expect(await typeIn(scripted!).ended).toMatchObject({
    code: 0,
    printed: expect.stringContaining('Q-1 approved by owner'),
  })

  const demo = typeIn(`exec ${demoLine}`)
  await expect.poll(demo.printed).toContain('#pair=')
  demo.shell.kill('SIGINT')
  expect((await demo.ended).code).toBe(0)

  expect((await typeIn(setupLine!).ended).code).toBe(0)
  expect(readFileSync(join(host.env.HOME!, '.claude/settings.json'), 'utf8')).toContain('PermissionRequest')

  const run = typeIn(runLine!)
  await approveTheOpenCard()
  expect(await run.ended).toMatchObject({ code: 0, printed: expect.stringContaining('git version') })
})

test('every link between the pages of the manual leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync(join(ROOT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]
  const targets = pages.flatMap((page) =>
    [...readFileSync(join(ROOT, page), 'utf8').matchAll(/(?:\]\(|src(?:set)?=")(?!https?:|#)([^)#"]+)/g)].map(
      ([, to]) => join(dirname(page), to!),
    ),
  )
  expect(targets.length).toBeGreaterThan(20)
  expect(targets.filter((target) => !existsSync(join(ROOT, target)))).toEqual([])
})
