import { existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import consent from '../../cases/consent.json'
import cases from '../../cases/rules.json'
import { startTestHost, type TestHost } from '../../support/host'

let host: TestHost
const rules = {
  allow: [...cases.rules.allow, 'Bash(sh allowed.sh:*)', 'Bash(no-such-program)'],
  ask: cases.rules.ask,
  deny: [...cases.rules.deny, 'Bash(touch forbidden)'],
  twoPeople: ['Bash(touch serious:*)'],
}
beforeAll(async () => {
  host = await startTestHost({
    before: (home) => writeFileSync(join(home, 'config.json'), JSON.stringify({ rules })),
  })
})
afterAll(() => host.stop())

const at = (name: string) => join(host.cwd, name)
const run = (argv: string[], flags: string[] = [], options = {}) =>
  host.cli(['run', '--json', ...flags, '--', ...argv], options)
const approve = (id: string, more = {}) => host.person('answer', { id, decision: 'approve', ...more })
const allowed = (script: string, options = {}, args: string[] = []) => {
  writeFileSync(at('allowed.sh'), script)
  return run(['sh', 'allowed.sh', ...args], [], options)
}

it('shows the exact arguments and folder, runs nothing before the yes, and passes on the note', async () => {
  const argv = ['touch', "it's here", '$(made)']
  const running = run(argv)
  const id = await running.cardId()
  const { approval } = await host.person('show', { id })
  expect(approval.action).toMatchObject({
    tool: 'Bash',
    cwd: host.cwd,
    input: { command: `touch "it's here" '$(made)'`, argv },
  })
  expect(existsSync(at("it's here"))).toBe(false)

  await approve(id, { text: 'Only this once.' })
  expect(await running).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('Only this once.'),
  })
  expect(argv.slice(1).map((name) => existsSync(at(name)))).toEqual([true, true])
  const again = await host.agent('spend', { id, version: 1, digest: approval.action.digest })
  expect(again.error.code).toBe('ERR_SETTLED')
})

describe.each([
  ['approved', 0],
  ['denied', 10],
  ['replied', 11],
] as const)('words that count as %s', (status, code) => {
  it.each(consent[status].map((text, index) => [text, `${status}-${index}`]))(
    `%j exit ${code}`,
    async (text, file) => {
      const running = run(['touch', file])
      await host.person('answer', { id: await running.cardId(), text })
      const finished = await running
      expect([finished.code, existsSync(at(file))]).toEqual([code, status === 'approved'])
      if (status === 'replied') expect(finished.json).toMatchObject({ ok: true, status, text })
    },
  )
})

it('runs nothing when the wait or the card runs out, and a retry collects a late yes', async () => {
  const lapsed = await run(['touch', 'lapsed'], ['--expires', '1ms'])
  expect([lapsed.code, lapsed.json.status, existsSync(at('lapsed'))]).toEqual([13, 'expired', false])

  const first = await run(['touch', 'late'], ['--wait', '0'])
  expect([first.code, existsSync(at('late'))]).toEqual([12, false])
  await approve(first.json.id)
  expect((await run(['touch', 'late'], ['--wait', '0'])).code).toBe(0)
  expect(existsSync(at('late'))).toBe(true)
})

it('gives two identical live calls a card each, and one yes one run, across a crash of the host', async () => {
  const argv = ['sh', '-c', 'echo ran >> twice']
  const [one, other] = [run(argv), run(argv)]
  const ids = [await one.cardId(), await other.cardId()]
  expect(ids[0]).not.toBe(ids[1])
  await host.restart()
  await approve(ids[0]!)
  await host.person('answer', { id: ids[1], decision: 'deny' })
  expect([(await one).code, (await other).code, readFileSync(at('twice'), 'utf8')]).toEqual([0, 10, 'ran\n'])
})

describe('a decision that the agent has already heard of', () => {
  const tellers = [
    ['inbox', () => ['inbox']],
    ['wait', (id: string) => ['wait', id]],
  ] as const

  it.each(tellers)('from %s still runs the command, once', async (name, words) => {
    const again = () => run(['sh', '-c', `echo ran >> told-${name}`], ['--wait', '0', '--as', name])
    const { id } = (await again()).json
    await approve(id)
    expect((await host.cli([...words(id), '--as', name])).stdout).toContain('approved')
    await host.restart()
    expect((await again()).code).toBe(0)
    const third = await again()
    expect([third.code, third.json.id === id]).toEqual([12, false])
    expect(readFileSync(at(`told-${name}`), 'utf8')).toBe('ran\n')
  })

  it.each(tellers)('from %s still refuses the command, once', async (name, words) => {
    const again = () => run(['touch', 'refused'], ['--wait', '0', '--as', name])
    const { id } = (await again()).json
    await host.person('answer', { id, decision: 'deny', text: 'Not today.' })
    expect((await host.cli([...words(id), '--as', name])).stdout).toContain('denied')
    expect(await again()).toMatchObject({ code: 10, json: { id, text: 'Not today.' } })
    expect((await again()).code).toBe(12)
  })
})

describe('the variables of a command', () => {
  it('are shown, and a yes runs only with those values, from any terminal', async () => {
    const deploy = (env: object) =>
      run(['sh', '-c', 'echo "$TARGET"'], ['--wait', '0'], { env: { SAYSO_REQUIRE_TOOLS: 'Bash', ...env } })
    const { id } = (await deploy({ TARGET: 'staging' })).json
    const { stdout } = await host.cli(['show', id])
    expect(stdout).toContain('Variable: TARGET=staging')
    expect(stdout).toContain('Input is piped in')
    await approve(id)
    for (const env of [{ TARGET: 'production' }, {}, { TARGET: 'staging', AWS_PROFILE: 'live' }])
      expect((await deploy(env)).code).toBe(12)
    const elsewhere = { TARGET: 'staging', TERM: 'dumb', SHLVL: '7', PATH: `/nowhere:${process.env.PATH}` }
    expect(await deploy(elsewhere)).toMatchObject({ code: 0, stdout: 'staging\n' })
  })

  it('bind a secret that a script reads without storing it, also under a key', async () => {
    writeFileSync(at('login.sh'), 'test -n "$DB_PASSWORD"')
    const login = (DB_PASSWORD: string) =>
      run(['sh', 'login.sh'], ['--wait', '0', '--key', 'login'], { env: { DB_PASSWORD } })
    const { id } = (await login('horse battery')).json
    const shown = JSON.stringify(await host.person('show', { id }))
    expect(shown).toContain('DB_PASSWORD')
    expect(shown).not.toMatch(/horse|battery/)
    await approve(id)
    expect((await login('horse staple')).json.error.message).toContain('variables differ')
    expect((await login('horse battery')).code).toBe(0)
  })

  it.each([
    ['the command', ['sh', '-c', 'ship it']],
    ['its script', ['sh', 'ship.sh']],
  ])('include where the PATH finds the programs of %s', async (_where, argv) => {
    writeFileSync(at('ship.sh'), 'ship it\n')
    const ship = (folder: string) => {
      mkdirSync(at(folder), { recursive: true })
      writeFileSync(at(`${folder}/ship`), '#!/bin/sh\n', { mode: 0o755 })
      return run(argv, ['--wait', '0'], {
        env: { PATH: `${at(folder)}:${process.env.PATH}` },
      })
    }
    await approve((await ship('ours')).json.id)
    expect([(await ship('theirs')).code, (await ship('ours')).code]).toEqual([12, 0])
  })
})

describe('a file that the command names', () => {
  it.each([
    ['as an argument', ['sh', 'a.sh'], 'a.sh', true],
    ['as the program', ['./b.sh'], 'b.sh', true],
    ['inside a shell string', ['sh', '-c', 'true && ./c.sh'], 'c.sh', true],
    ['before it exists', ['sh', 'd.sh'], 'd.sh', false],
  ])('%s may not change after the card was read', async (_how, argv, file, exists) => {
    if (exists) writeFileSync(at(file), '#!/bin/sh\necho harmless\n', { mode: 0o755 })
    const running = run(argv)
    const id = await running.cardId()
    writeFileSync(at(file), '#!/bin/sh\ntouch swapped\n', { mode: 0o755 })
    await approve(id)
    const { code, json } = await running
    expect([code, json.status, existsSync(at('swapped'))]).toEqual([13, 'expired', false])
    expect(json.next).toContain(at(file))
    const { entries } = await host.person('chat', { session: 'project' })
    expect(entries.at(-1).content.error).toContain('nothing ran')
  })

  it('is listed on the card, as not pinned when it is over 16 MiB', async () => {
    for (const file of ['small', 'edge', 'large']) writeFileSync(at(file), '')
    truncateSync(at('edge'), 16 * 1024 * 1024)
    truncateSync(at('large'), 16 * 1024 * 1024 + 1)
    mkdirSync(at('folder'))
    const { json } = await run(
      ['wc', '--files0-from=small', 'edge', 'large', 'folder', '/dev/stdin'],
      ['--wait', '0'],
    )
    expect((await host.person('show', { id: json.id })).approval.action.pins).toEqual([
      { path: at('small'), sha256: expect.stringMatching(/^e3b0c442/) },
      { path: at('edge'), sha256: expect.any(String) },
      { path: at('large'), sha256: null },
    ])
  })
})

describe('the command that runs', () => {
  it("has the caller's streams, arguments and exit code, and not the person's token", async () => {
    const script = 'cat; echo "[$SAYSO_PERSON_TOKEN] $1" >&2; exit 7'
    const finished = await allowed(script, { stdin: 'in\u001b[0m', person: true }, ['--help'])
    expect(finished).toMatchObject({ code: 7, stdout: 'in\u001b[0m', stderr: '[] --help\n' })
  })

  it.each([
    ['SIGTERM', 'trap "exit 3" TERM', { code: 3 }],
    ['SIGHUP', '', { code: 129 }],
    ['SIGINT', '', { signal: 'SIGINT' }],
  ] as const)('gets %s, and how it ends shows', async (signal, trap, ending) => {
    const running = allowed(`${trap}\necho ready; while :; do sleep 0.05; done`)
    await running.printed(/ready/)
    running.child.kill(signal)
    expect(await running).toMatchObject(ending)
  })

  it('exits 127 when there is no such program', async () => {
    const { code, json } = await run(['no-such-program'])
    expect([code, json.error.message]).toEqual([127, 'no-such-program was not found.'])
  })
})

describe('the card of an approved command', () => {
  it.each([
    ['that started', ['sh', 'kept.sh'], { ran: true }],
    [
      'whose program is missing',
      ['not-installed'],
      { ran: false, notRunBecause: 'not-installed was not found.' },
    ],
    [
      'whose script changed',
      ['sh', 'swapped.sh'],
      { ran: false, notRunBecause: expect.stringContaining('swapped.sh changed') },
    ],
  ])('%s says so', async (_which, argv, record) => {
    for (const name of ['kept.sh', 'swapped.sh']) writeFileSync(at(name), 'exit 3')
    const session = `record-${argv.at(-1)}`
    const running = run(argv, ['--session', session])
    const cards = async () => (await host.person('list', { session, all: true })).approvals
    await expect.poll(cards).toHaveLength(1)
    writeFileSync(at('swapped.sh'), 'exit 4')
    await approve((await cards())[0].id)
    await running
    expect(await cards()).toMatchObject([record])
  })
})

describe('the rules', () => {
  it('deny a run without a card, and each such decision is audited with its rule', async () => {
    const { code, json } = await run(['env', 'touch', 'forbidden'])
    expect([code, json.status, json.rule, existsSync(at('forbidden'))]).toEqual([
      10,
      'denied',
      'Bash(touch forbidden)',
      false,
    ])
    expect((await run(['echo', 'hi'])).stdout).toBe('hi\n')
    expect((await host.person('audit')).events.slice(-2)).toMatchObject([
      { event: 'rule.denied', rule: 'Bash(touch forbidden)', tool: 'Bash', session: 'project' },
      { event: 'rule.allowed', rule: 'Bash(echo:*)', title: 'Run echo hi' },
    ])
  })

  it("give way to the caller's SAYSO_REQUIRE_TOOLS", async () => {
    const { code, json } = await run(['echo', 'hi'], ['--wait', '0'], {
      env: { SAYSO_REQUIRE_TOOLS: ' x,,BASH ' },
    })
    expect(code).toBe(12)
    expect((await host.person('show', { id: json.id })).approval.action.rule).toBe('SAYSO_REQUIRE_TOOLS')
  })

  it('give the sample verdicts through the host', async () => {
    for (const verdict of ['allow', 'ask', 'deny'] as const) {
      for (const command of cases[verdict]) {
        expect((await host.agent('check', { tool: 'Bash', input: { command } })).verdict, command).toBe(
          verdict,
        )
      }
    }
  })

  it('are explained by `sayso check`, part by part', async () => {
    const asked = await host.cli(['check', '--tool', 'Bash', '--input', '{"command":"git status; git push"}'])
    expect(asked.code).toBe(0)
    expect(asked.stdout).toMatch(
      /^ask: .*\n +allow +git status .*\n +ask +git push +\(Bash\(git push:\*\)\)\n$/,
    )
    const denied = await host.cli(['check', '--json', '--', 'rm', '-rf', 'x'])
    expect(denied).toMatchObject({ code: 0, json: { ok: true, verdict: 'deny', rule: 'Bash(rm -rf:*)' } })
    expect(denied.stderr).toBe('')
    const quoted = await host.cli(['check', '--', 'rm -rf x'])
    expect(quoted.stderr).toContain('Leave out the quotes')
    const broken = await host.cli(['check', '--json', '--tool', 'Bash', '--input', '{oops'])
    expect([broken.code, broken.json.error.code]).toEqual([2, 'ERR_INPUT'])
  })

  it('can want two people: one on two devices is not enough, and one denial ends it', async () => {
    const tokenFor = async (body: object) =>
      (await host.person('tokensAdd', { role: 'person', ...body })).token
    const [ann, annsPhone] = [
      await tokenFor({ name: 'ann' }),
      await tokenFor({ name: 'ann-phone', person: 'ann' }),
    ]
    const [wanted, unwanted] = [run(['touch', 'serious', 'one']), run(['touch', 'serious', 'two'])]
    const [id, otherId] = [await wanted.cardId(), await unwanted.cardId()]

    for (const card of [id, otherId]) await host.post('answer', { id: card, decision: 'approve' }, ann)
    expect((await host.post('answer', { id, text: 'yes' }, annsPhone)).error.code).toBe('ERR_FORBIDDEN')
    expect((await host.person('allow', { id, version: 1, rules: ['Bash'], scope: 'agent' })).ok).toBe(false)
    await host.person('answer', { id: otherId, decision: 'deny' })
    expect([(await unwanted).code, existsSync(at('serious'))]).toEqual([10, false])

    await approve(id)
    expect([(await wanted).code, existsSync(at('one')), existsSync(at('two'))]).toEqual([0, true, false])
  })
})

it('runs nothing with no host, even what a rule allows', async () => {
  const { code, json } = await run(['echo', 'hi'], [], { env: { SAYSO_HOME: join(host.root, 'no-host') } })
  expect([code, json.error.code]).toEqual([1, 'ERR_NO_HOST'])
})
