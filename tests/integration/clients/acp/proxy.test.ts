import { randomUUID } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PassThrough, Readable, Writable } from 'node:stream'
import * as v1 from '@agentclientprotocol/sdk'
import * as v2 from '@agentclientprotocol/sdk/experimental/v2'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { Peer } from '../../../../main/clients/acp/lines'
import { runProxy } from '../../../../main/clients/acp/proxy'
import { codex } from '../../../../main/clients/codex/adapter'
import { answerHook } from '../../../../main/clients/hooks/answerHook'
import { readToolCall } from '../../../../main/clients/readToolCall'
import { withKind } from '../../../../shared/cardKinds'
import { stopTag, stopWarning } from '../../../../shared/stops'
import { capturedAcp, playSide } from '../../../support/acp'
import { bash, captured } from '../../../support/hooks'
import { startTestHost, type TestHost } from '../../../support/host'

const PERMISSION = 'session/request_permission'
const rules = {
  allow: ['Bash(git status:*)', 'Edit(docs/**)', 'mcp__notes__save'],
  ask: ['Bash(git push:*)', 'Edit(asked.txt)'],
  deny: ['Bash(rm -rf:*)', 'Read(.env)', 'Edit(locked.txt)', 'WebFetch(domain:bad.example)'],
  twoPeople: ['Bash(make release:*)'],
}
const options = [
  { optionId: 'ever', name: 'Always', kind: 'allow_always' },
  { optionId: 'never', name: 'Never', kind: 'reject_always' },
  { optionId: 'yes', name: 'Yes', kind: 'allow_once' },
  { optionId: 'no', name: 'No', kind: 'reject_once' },
] as const
const picked = (optionId: string) => ({ outcome: { outcome: 'selected', optionId } }) as const
const CANCELLED = { outcome: { outcome: 'cancelled' } } as const
const shell = (command: string) => ({ kind: 'execute', title: command, rawInput: { command } })
const text = (words: string) => ({ type: 'text', text: words }) as const

let host: TestHost
beforeAll(async () => {
  host = await startTestHost({
    before: (home) => writeFileSync(join(home, 'config.json'), JSON.stringify({ rules })),
  })
  vi.spyOn(console, 'error').mockImplementation(() => {})
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries(host.env)) vi.stubEnv(name, value)
})
afterAll(async () => {
  vi.unstubAllEnvs()
  await host.stop()
})

/** A proxy in this process, and a project of its own. */
function startProxy(givenName?: string) {
  const [fromEditor, toEditor, fromAgent, toAgent] = [1, 2, 3, 4].map(
    () => new PassThrough(),
  ) as PassThrough[]
  const peers = { editor: new Peer(fromEditor!, toEditor!), agent: new Peer(fromAgent!, toAgent!) }
  const done = runProxy(peers, 'wren', givenName)
  onTestFinished(async () => {
    toEditor!.resume()
    fromAgent!.end()
    await done
  })
  const project = randomUUID()
  const cwd = join(host.root, project)
  mkdirSync(cwd)
  const cards = async () =>
    (await host.person('list', { session: project })).approvals.filter(
      ({ status }: any) => status === 'waiting',
    )
  const show = async (id: string) => (await host.person('show', { id })).approval
  return {
    done,
    project,
    cwd,
    editorEnds: [toEditor!, fromEditor!] as const,
    agentEnds: [toAgent!, fromAgent!] as const,
    cards,
    show,
    agents: async () => (await host.person('agents', { session: project })).agents,
    statusLine: async (id: string) => (await host.person('view', { id })).row.statusLine,
    async card() {
      await expect.poll(cards, { interval: 10 }).toHaveLength(1)
      return show((await cards())[0].id)
    },
  }
}

/** The same, with both sides played by hand, in the middle of a session's first turn. */
async function inTurn({
  agentInfo = { name: 'wren', title: 'Wren' } as object,
  givenName = undefined as any,
} = {}) {
  const proxy = startProxy(givenName)
  const editor = playSide(...proxy.editorEnds)
  const agent = playSide(...proxy.agentEnds)
  let serial = 0
  async function exchange(method: string, params: object, result: object) {
    const id = `editor-${serial++}`
    editor.send({ id, method, params })
    await agent.gets(method)
    agent.send({ id, result })
    await editor.answerTo(id)
  }
  async function openSession() {
    const sessionId = randomUUID()
    await exchange('session/new', { cwd: proxy.cwd }, { sessionId })
    const update = (update: object) => agent.send({ method: 'session/update', params: { sessionId, update } })
    return {
      sessionId,
      update,
      say: (words: string) => update({ sessionUpdate: 'agent_message_chunk', content: text(words) }),
      prompt: (id: unknown, words: string) =>
        editor.send({ id, method: 'session/prompt', params: { sessionId, prompt: [text(words)] } }),
      ask: (id: unknown, call: object, offered: readonly object[] = options) =>
        agent.send({
          id,
          method: PERMISSION,
          params: { sessionId, toolCall: { toolCallId: `call-${id}`, ...call }, options: offered },
        }),
    }
  }
  await exchange(
    'initialize',
    { clientInfo: { name: 'zed', title: 'Zed' } },
    { protocolVersion: 1, agentInfo },
  )
  const session = await openSession()
  session.prompt(0, 'Ship it')
  await agent.gets('session/prompt')
  const endTurn = (id: unknown = 0) => agent.send({ id, result: { stopReason: 'end_turn' } })
  /** Resolves once all that either side has sent so far has come through. */
  const flush = () => exchange('_ping', {}, {})
  const asked = () => editor.messages().filter(({ method }) => method === PERMISSION)
  return { ...proxy, ...session, editor, agent, exchange, openSession, endTurn, flush, asked }
}

describe('as a pipe', () => {
  const odd = Buffer.concat([
    Buffer.from(
      'Starting…\n\n{"id":0,  "method":"_x","params":1.50}\r\n[{"id":"a","method":"_y"},7]\n[]\nnull\n',
    ),
    Buffer.from([0xff, 0xfe, 0x00, 0x0a]),
    Buffer.from(`{"id":12345678901234567890,"method":"_big","params":"${'é'.repeat(1_500_000)}"}\n`),
    Buffer.from(
      '{"id":0,"result":null}\n{"id":1,"method":"session/new"}\n{"method":"session/update"}\n{"cut',
    ),
  ])

  test('what it does not understand comes out as it went in, both ways', async () => {
    const { editorEnds, agentEnds, done } = startProxy()
    const [editor, agent] = [playSide(...editorEnds), playSide(...agentEnds)]
    for (const side of [editor, agent]) {
      for (let at = 0; at < odd.length; at += at < 200 ? 7 : 65_537)
        side.write(odd.subarray(at, at + (at < 200 ? 7 : 65_537)))
      side.end()
      await expect.poll(() => (side === editor ? agent : editor).bytes().length).toBe(odd.length)
    }
    await done
    expect(agent.bytes().equals(odd) && editor.bytes().equals(odd)).toBe(true)
  })

  test('it reads from the agent no faster than the editor takes', async () => {
    const { editorEnds, agentEnds } = startProxy()
    const line = `${'x'.repeat(100_000)}\n`
    for (let count = 0; count < 50; count++) agentEnds[1].write(line)
    await expect.poll(() => editorEnds[0].readableLength).toBeGreaterThan(0)
    expect(editorEnds[0].writableLength).toBeLessThan(3 * line.length)
    const editor = playSide(...editorEnds)
    await expect.poll(() => editor.bytes().length).toBe(50 * line.length)
  })

  test('a request keeps its place and its bytes while the rules are asked', async () => {
    const { agent, editor, sessionId, say } = await inTurn()
    const params = JSON.stringify({ sessionId, toolCall: shell('make'), options })
    const line = `{ "id": 0, "method": "${PERMISSION}", "params": ${params} }\r\n`
    agent.write(line)
    say('Meanwhile')
    await editor.gets('session/update')
    expect(editor.bytes().toString()).toContain(`${line}{"jsonrpc":"2.0","method":"session/update"`)
  })

  test('a batch loses only the request that a rule answers, and an odd byte hides none', async () => {
    const { agent, editor, sessionId } = await inTurn()
    const request = (id: number) => ({
      id,
      method: PERMISSION,
      params: { sessionId, toolCall: shell('rm -rf x'), options },
    })
    agent.write(`${JSON.stringify([request(1), { method: '_other' }])}\n`)
    agent.write(Buffer.from(`${JSON.stringify({ ...request(2), odd: 'ÿ' })}\n`, 'latin1'))
    for (const id of [1, 2]) expect((await agent.answerTo(id)).result).toEqual(picked('no'))
    expect(editor.bytes().toString()).toMatch(/\n\[\{"method":"_other"\}\]\n$/)
  })
})

describe('the first answer wins', () => {
  test("Sayso's yes picks once, takes the request back, and swallows the editor's late no", async () => {
    const { agent, editor, ask, card, show, say, update, flush } = await inTurn()
    update({ sessionUpdate: 'tool_call', toolCallId: 't', status: 'pending', ...shell('make test') })
    update({ sessionUpdate: 'tool_call_update', toolCallId: 't', status: 'failed' })
    say('Now I ')
    say('deploy.')
    ask(0, shell('make deploy'))
    await editor.gets(PERMISSION)
    const { id, origin, action } = await card()
    expect(action).toMatchObject({ tool: 'Bash', input: { command: 'make deploy' } })
    expect(origin).toMatchObject({
      client: 'Wren',
      terminal: 'Zed',
      task: 'Ship it',
      said: 'Now I deploy.',
      recent: [{ tool: 'Bash', text: 'make test', ok: false }],
    })

    await host.person('answer', { id, decision: 'approve' })
    expect((await agent.answerTo(0)).result).toEqual(picked('yes'))
    expect((await editor.gets('$/cancel_request')).params).toEqual({ requestId: 0 })
    editor.send({ id: 0, result: picked('no') })
    await flush()
    expect(agent.messages().filter(({ result }) => result)).toHaveLength(1)
    expect((await show(id)).ran).toBeUndefined()
    update({ sessionUpdate: 'tool_call_update', toolCallId: 'call-0', status: 'completed' })
    await expect.poll(async () => (await show(id)).ran).toBe(true)
  })

  test.each([
    { result: picked('ever') },
    { result: picked('no') },
    { error: { code: 1, message: 'Broken' } },
  ])("the editor's %j reaches the agent, and closes the card", async (response) => {
    const { agent, editor, ask, card, statusLine } = await inTurn()
    ask('a', shell('make deploy'))
    const { id } = await card()
    await editor.gets(PERMISSION)
    editor.send({ id: 'a', ...response })
    expect(await agent.answerTo('a')).toMatchObject(response)
    await expect.poll(() => statusLine(id)).toMatch(/answered in the editor$/)
    expect((await host.person('answer', { id, decision: 'approve' })).ok).toBe(false)
  })

  test('a late yes does not answer a later request that has the same id', async () => {
    const { agent, editor, ask, card, flush } = await inTurn()
    ask(0, shell('make one'))
    await editor.gets(PERMISSION)
    await host.person('answer', { id: (await card()).id, decision: 'deny' })
    expect((await agent.answerTo(0)).result).toEqual(picked('no'))
    ask(0, shell('make two'))
    const second = await editor.gets(PERMISSION)
    editor.send({ id: 0, result: picked('yes') })
    await flush()
    editor.send({ id: second.id, result: picked('never') })
    expect((await agent.answerTo(0)).result).toEqual(picked('never'))
  })

  test('a cancel answers the open request, after the agent has heard of it, and closes the card', async () => {
    const { agent, editor, ask, card, sessionId, statusLine, flush } = await inTurn()
    ask(1, shell('make deploy'))
    const { id } = await card()
    await editor.gets(PERMISSION)
    editor.send({ method: 'session/cancel', params: { sessionId } })
    editor.send({ id: 1, result: CANCELLED })
    await flush()
    expect(agent.messages().slice(3, -1)).toMatchObject([
      { method: 'session/cancel' },
      { id: 1, result: CANCELLED },
    ])
    await expect.poll(() => statusLine(id)).toMatch(/stopped waiting$/)
  })

  test('an agent that takes its request back closes the card', async () => {
    const { agent, editor, ask, card, statusLine } = await inTurn()
    ask(1, shell('make deploy'))
    const { id } = await card()
    agent.send({ method: '$/cancel_request', params: { requestId: 1 } })
    await editor.gets('$/cancel_request')
    editor.send({ id: 1, error: { code: -32800, message: 'Cancelled' } })
    expect((await agent.answerTo(1)).error.code).toBe(-32800)
    await expect.poll(() => statusLine(id)).toMatch(/stopped waiting$/)
  })

  test.each(['agent', 'editor'] as const)(
    'when the %s dies, the card closes and the agent is gone',
    async (side) => {
      const turn = await inTurn()
      turn.ask(1, shell('make deploy'))
      const { id } = await turn.card()
      turn[side].end()
      await expect.poll(() => turn.statusLine(id)).toMatch(/The agent ended$/)
      await expect.poll(turn.agents).toMatchObject([{ state: 'gone' }])
    },
  )

  test.each([
    ['no "once"', options.slice(0, 2)],
    ['two of them', [...options, { optionId: 'other', name: 'Yes, the other', kind: 'allow_once' }]],
  ])('with %s nothing approves, and a stop says that the editor asks', async (_, offered) => {
    const { agent, editor, ask, card, cards } = await inTurn()
    ask(1, shell('git status'), offered)
    await editor.gets(PERMISSION)
    expect(await card()).toMatchObject({ stop: 'terminal', title: 'Run git status' })
    editor.send({ id: 1, result: picked('ever') })
    expect((await agent.answerTo(1)).result).toEqual(picked('ever'))
    await expect.poll(cards).toEqual([])
  })

  test('a no is never "always"', async () => {
    const { agent, ask } = await inTurn()
    ask(1, shell('rm -rf x'), options.slice(0, 3))
    expect((await agent.answerTo(1)).result).toEqual(CANCELLED)
  })

  test('the editor never sees what two people must approve', async () => {
    const { agent, ask, card, asked, flush } = await inTurn()
    ask(1, shell('make release'))
    const { id, twoPeople } = await card()
    expect(twoPeople).toBe(true)
    await flush()
    await host.person('answer', { id, decision: 'deny' })
    expect((await agent.answerTo(1)).result).toEqual(picked('no'))
    expect(asked()).toEqual([])
  })
})

describe('rules', () => {
  const at = (...paths: string[]) => ({ locations: paths.map((path) => ({ path })) })
  const diff = (path: string) => ({ type: 'diff', path, oldText: 'a', newText: 'b' })
  const patch = (...paths: string[]) =>
    paths.map((path) => `--- ${path}\n+++ ${path}\n@@ -1 +1 @@\n-a\n+b\n`).join('')

  test.each([
    ['yes', shell('git status -s')],
    ['yes', { kind: 'execute', title: 'Look', rawInput: { command: 'git', args: ['status'] } }],
    ['yes', { kind: 'edit', content: [diff('docs/a.md')], ...at('docs/a.md') }],
    ['yes', { kind: 'edit', rawInput: { diff: patch('a/docs/a.md') }, ...at('docs/a.md') }],
    ['yes', { kind: 'other', name: 'mcp__notes__save', rawInput: { text: 'hi' } }],
    ['no', { kind: 'execute', title: 'git status', rawInput: { command: ['bash', '-lc', 'rm -rf x'] } }],
    ['no', { kind: 'execute', title: 'rm -rf x' }],
    ['no', { title: 'rm -rf x' }],
    ['no', { kind: 'other', title: 'Leave the project', rawInput: { command: 'rm -rf ../x' } }],
    ['no', shell('cat .env')],
    ['no', { kind: 'read', ...at('a.txt', '.env') }],
    ['no', { kind: 'read', title: 'Read `.env`' }],
    ['no', { kind: 'search', ...at('.env') }],
    ['no', { kind: 'other', title: 'attach', ...at('.env') }],
    ['no', { kind: 'edit', content: [diff('docs/a.md'), diff('locked.txt')] }],
    ['no', { kind: 'other', content: [diff('locked.txt')] }],
    ['no', { kind: 'delete', ...at('locked.txt') }],
    [
      'no',
      {
        kind: 'edit',
        content: [{ type: 'diff', changes: [{ operation: 'move', oldPath: 'docs/a', path: 'locked.txt' }] }],
      },
    ],
    ['no', { kind: 'fetch', title: 'Get https://good.example and https://bad.example/x' }],
  ])('say %s to %j, and the editor is not asked', async (optionId, call) => {
    const { agent, ask, asked, cards } = await inTurn()
    ask(0, call)
    expect((await agent.answerTo(0)).result).toEqual(picked(optionId))
    expect([...asked(), ...(await cards())]).toEqual([])
  })

  test.each([
    { kind: 'execute', title: 'git status' },
    { kind: 'execute', rawInput: { command: 'git status', env: { GIT_DIR: '/elsewhere' } } },
    { kind: 'other', title: 'Bash', rawInput: { command: 'git status' } },
    { kind: 'other', title: 'mcp__notes__save', rawInput: {} },
    { kind: 'edit', title: 'docs/a.md' },
    {
      kind: 'edit',
      rawInput: { diff: patch('docs/a.md').replace('+++ docs', '+++ src') },
      ...at('docs/a.md'),
    },
    { kind: 'edit', rawInput: { diff: patch('docs/a.md', 'src/b.ts') }, ...at('docs/a.md') },
    { kind: 'edit', content: [diff('docs/a.md')], ...at('src/b.ts') },
  ])('leave %j to the person', async (call) => {
    const { editor, ask, card } = await inTurn()
    ask(0, call)
    expect((await card()).status).toBe('waiting')
    await editor.gets(PERMISSION)
  })

  test.each([
    ['copilot-shell', 'Run touch ran.txt', 'allow_once'],
    ['copilot-edit', 'Edit a.txt', 'allow_once'],
    ['copilot-mcp', 'Use save', 'allow_once'],
    ['gemini-shell', 'Run touch ran.txt', 'proceed_once'],
    ['gemini-edit', 'Edit a.txt', 'proceed_once'],
    ['gemini-mcp', 'Use save(text: hi)', 'proceed_once'],
    ['opencode-shell', 'Run touch ran.txt', 'once'],
    ['opencode-edit', 'Edit a.txt', 'once'],
    ['opencode-mcp', 'Use notes_save', 'once'],
  ])('the captured %s is the card "%s"', async (name, title, optionId) => {
    const { agent, card, cwd, sessionId } = await inTurn()
    const request = capturedAcp(`${PERMISSION}.${name}`, cwd)
    agent.send({ ...request, params: { ...request.params, sessionId } })
    const { id, ...shown } = await card()
    expect(shown.title).toBe(title)
    if (name.endsWith('edit'))
      expect(JSON.stringify(readToolCall(shown.action))).toMatch(/"hunks".*hello.*bye.*"rest":\{\}/)
    await host.person('answer', { id, decision: 'approve' })
    expect((await agent.answerTo(request.id)).result).toEqual(picked(optionId))
  })

  test('hold for what an agent has the editor do unasked', async () => {
    const { agent, editor, sessionId, cwd, card, show } = await inTurn()
    const errand = (id: number, method: string, params: object) =>
      agent.send({ id, method, params: { sessionId, ...params } })
    errand(1, 'fs/read_text_file', { path: join(cwd, '.env') })
    errand(2, 'fs/write_text_file', { path: join(cwd, 'locked.txt'), content: '' })
    errand(3, 'terminal/create', { command: 'sh', args: ['-c', 'rm -rf x'] })
    errand(4, 'terminal/create', { command: 'git push' })
    errand(5, 'fs/read_text_file', { path: join(cwd, 'a.txt') })
    for (const id of [1, 2, 3])
      expect((await agent.answerTo(id)).error.message).toContain('denied by the rule')
    expect((await editor.next(({ method }) => method)).id).toBe(5)
    const { id } = await card()
    await host.person('answer', { id, decision: 'approve' })
    expect((await editor.next(({ method }) => method)).id).toBe(4)
    await expect.poll(async () => (await show(id)).ran).toBe(true)
  })

  test('an update may hold the command, but an earlier request under the same id does not', async () => {
    const { agent, editor, ask, update } = await inTurn()
    update({ sessionUpdate: 'tool_call', toolCallId: 'same', ...shell('git status') })
    ask(1, { toolCallId: 'same' })
    expect((await agent.answerTo(1)).result).toEqual(picked('yes'))
    ask(2, { toolCallId: 'same', kind: 'execute', title: 'make deploy' })
    expect((await editor.gets(PERMISSION)).id).toBe(2)
  })

  test('a denied call that ran with nobody asked is told to the person', async () => {
    const { update, project } = await inTurn()
    for (const path of ['a.txt', '.env'])
      update({ sessionUpdate: 'tool_call', toolCallId: path, kind: 'read', status: 'completed', ...at(path) })
    await expect
      .poll(async () => (await host.person('list', { session: project, all: true })).approvals)
      .toMatchObject([{ ui: 'info', context: expect.stringContaining('Read(.env)') }])
  })

  test('a call that was refused is not said to have run, though the agent calls it completed', async () => {
    const { agent, ask, update, project } = await inTurn()
    ask(1, shell('rm -rf x'))
    expect((await agent.answerTo(1)).result).toEqual(picked('no'))
    update({ sessionUpdate: 'tool_call_update', toolCallId: 'call-1', status: 'completed' })
    update({ sessionUpdate: 'tool_call', toolCallId: 'b', kind: 'read', status: 'completed', ...at('.env') })
    await expect
      .poll(async () => (await host.person('list', { session: project, all: true })).approvals)
      .toMatchObject([{ ui: 'info', context: expect.stringContaining('Read(.env)') }])
  })

  test('a call keeps its kind when the agent asks something else about it, which no allow rule answers', async () => {
    const { agent, ask, update, card } = await inTurn()
    update({ sessionUpdate: 'tool_call', toolCallId: 'call-1', kind: 'edit', ...at('locked.txt') })
    ask(1, { kind: 'other', title: 'Leave the project' })
    expect((await agent.answerTo(1)).result).toEqual(picked('no'))
    update({ sessionUpdate: 'tool_call', toolCallId: 'call-2', ...shell('git status ../x') })
    ask(2, { kind: 'other' })
    expect(await card()).toMatchObject({
      title: 'Run git status ../x',
      context: expect.stringContaining('more than the call'),
    })
  })

  test('the folder that the agent asks about is not a second file', async () => {
    const { ask, update, card } = await inTurn()
    update({ sessionUpdate: 'tool_call', toolCallId: 'call-1', kind: 'read' })
    ask(1, { kind: 'other', ...at('/srv/notes/a.txt', '/srv/notes') })
    expect((await card()).title).toBe('Read /srv/notes/a.txt')
  })

  test('a yes lets the editor run a command once', async () => {
    const { agent, editor, ask, sessionId, card } = await inTurn()
    ask(1, shell('git push'))
    await host.person('answer', { id: (await card()).id, decision: 'approve' })
    await agent.answerTo(1)
    for (const id of [2, 3])
      agent.send({ id, method: 'terminal/create', params: { sessionId, command: 'git push' } })
    await host.person('answer', { id: (await card()).id, decision: 'deny' })
    expect(await agent.answerTo(3)).toHaveProperty('error')
    expect(editor.messages().filter(({ method }) => method === 'terminal/create')).toMatchObject([{ id: 2 }])
  })

  test('a cancel withdraws the card of an errand, which is then not done', async () => {
    const { agent, editor, sessionId, card, cards } = await inTurn()
    agent.send({ id: 1, method: 'terminal/create', params: { sessionId, command: 'git push' } })
    await card()
    editor.send({ method: 'session/cancel', params: { sessionId } })
    expect((await agent.answerTo(1)).error.code).toBe(-32800)
    await expect.poll(cards).toEqual([])
    expect(editor.bytes().toString()).not.toContain('git push')
  })

  test("Gemini CLI's title is its whole command, unless its folder is in doubt or it asks for more", async () => {
    const { agent, editor, ask, cwd, sessionId, card } = await inTurn({ agentInfo: { name: 'gemini-cli' } })
    const call = (title: string, words: string) => ({
      kind: 'execute',
      title,
      content: [{ type: 'content', content: text(words) }],
    })
    ask(1, call('git status', `[current working directory ${cwd}] (Look)`))
    expect((await agent.answerTo(1)).result).toEqual(picked('yes'))
    const mcp = capturedAcp(`${PERMISSION}.gemini-mcp`)
    agent.send({ ...mcp, params: { ...mcp.params, sessionId } })
    expect((await agent.answerTo(mcp.id)).result).toEqual(picked('proceed_once'))

    ask(4, call('make', '[in docs] (Build)'))
    expect((await card()).action.input).toEqual({ command: 'make', workdir: join(cwd, 'docs') })
    ask(5, call('git status', '[in docs] (x/../../..] (Look)'))
    ask(6, call('git status', `[current working directory ${cwd}]`), options.slice(2))
    for (const id of [4, 5, 6]) expect((await editor.gets(PERMISSION)).id).toBe(id)
  })

  test('an edit that was approved is not asked again as the editor writes it', async () => {
    const { agent, editor, ask, sessionId, cwd, card, cards } = await inTurn()
    const path = join(cwd, 'asked.txt')
    ask(1, { kind: 'edit', content: [diff(path)] })
    await host.person('answer', { id: (await card()).id, decision: 'approve' })
    await agent.answerTo(1)
    agent.send({ id: 2, method: 'fs/write_text_file', params: { sessionId, path, content: 'b' } })
    await editor.gets('fs/write_text_file')
    expect(await cards()).toEqual([])
  })
})

describe('turns', () => {
  test.each(['approve', 'deny'])(
    'a note with %s is the next prompt, whose answer the editor never gets',
    async (decision) => {
      const { agent, editor, ask, card, endTurn, flush } = await inTurn()
      ask(1, shell('make deploy'))
      await host.person('answer', { id: (await card()).id, decision, text: 'Use staging next' })
      await agent.answerTo(1)
      endTurn()
      const { id, params } = await agent.gets('session/prompt')
      expect(params.prompt[0].text).toContain('Use staging next')
      expect((await editor.gets('session/update')).params.update.content).toEqual(params.prompt[0])
      endTurn(id)
      await flush()
      expect(editor.messages().filter(({ result }) => result?.stopReason)).toMatchObject([{ id: 0 }])
    },
  )

  test('a bare no begins no turn', async () => {
    const { agent, ask, card, endTurn, agents, project } = await inTurn()
    ask(1, shell('make deploy'))
    await host.person('answer', { id: (await card()).id, decision: 'deny' })
    await agent.answerTo(1)
    endTurn()
    await expect.poll(agents).toMatchObject([{ state: 'finished' }])
    await host.person('message', { session: project, text: 'Go on' })
    expect((await agent.gets('session/prompt')).params.prompt[0].text).toMatch(/^From Sayso:\s+Message from/)
  })

  test("a question is a stop, its answer wakes the agent, and the editor's prompt waits for that turn", async () => {
    const { agent, editor, say, prompt, card, endTurn, flush, agents } = await inTurn()
    say('It is built. Which region should I use?')
    endTurn()
    const { id, stop } = await card()
    expect(stop).toBe('question')
    await expect.poll(agents).toMatchObject([{ wakes: true }])
    await host.person('answer', { id, text: 'Frankfurt' })
    const woken = await agent.gets('session/prompt')
    expect(woken.params.prompt[0].text).toContain('Frankfurt')

    prompt(1, 'And tag it')
    await flush()
    expect(agent.bytes().toString()).not.toContain('And tag it')
    endTurn(woken.id)
    expect((await agent.gets('session/prompt')).id).toBe(1)
    endTurn(1)
    await editor.answerTo(1)
  })

  test('a turn that fails is a stop, and so is a form until it is filled in', async () => {
    const { agent, editor, sessionId, card, cards } = await inTurn()
    agent.send({ id: 1, method: 'elicitation/create', params: { sessionId, message: 'Your name?' } })
    expect(await card()).toMatchObject({ stop: 'terminal', title: 'Your name?' })
    const { row, approval } = await host.person('view', { id: (await card()).id })
    expect(stopTag(row.stop, row)).toBe('In the editor')
    expect(stopWarning(withKind(approval))).toContain('Only its editor')
    editor.send({ id: 1, result: { action: 'decline' } })
    await expect.poll(cards).toEqual([])
    agent.send({ id: 0, error: { code: 429, message: 'Rate limit exceeded' } })
    expect(await card()).toMatchObject({ stop: 'error', title: 'Stopped: the rate limit was reached' })
  })

  test('each session is an agent with messages of its own, and only one has a given name', async () => {
    const first = await inTurn({ givenName: 'builder' })
    const second = await first.openSession()
    await expect.poll(first.agents).toHaveLength(2)
    const { name } = (await first.agents()).find(({ name }: any) => name !== 'builder')
    await host.person('message', { session: first.project, to: name, text: 'You review' })
    expect((await first.agent.gets('session/prompt')).params.sessionId).toBe(second.sessionId)
    await first.exchange('session/close', { sessionId: second.sessionId }, {})
    await expect
      .poll(async () => (await first.agents()).map(({ state }: any) => state).sort())
      .toEqual(['gone', 'working'])
  })

  test("a subagent's request is its parent's card", async () => {
    const { agent, update, card, agents } = await inTurn()
    update({ sessionUpdate: 'subagent_update', sessionId: 'child', title: 'Tester' })
    agent.send({
      id: 1,
      method: PERMISSION,
      params: { sessionId: 'child', toolCall: shell('make'), options },
    })
    expect((await card()).origin.subagent).toBe('Tester')
    expect(await agents()).toHaveLength(1)
  })
})

test('an agent whose own hooks fire too has one name and one card, and they hold the rules', async () => {
  const { agent, ask, sessionId, cwd, card, cards, agents, asked } = await inTurn()
  const hook = async (name: string, fields: object, session_id: string = sessionId) =>
    (await answerHook(codex, JSON.stringify(captured('codex', name, { session_id, cwd, ...fields })), false))
      .stdout
  expect(await hook('PreToolUse.Bash', bash('rm -rf x'))).toMatchObject({
    hookSpecificOutput: { permissionDecision: 'deny' },
  })
  expect(await hook('PermissionRequest.Bash', bash('make deploy'))).toBeUndefined()
  expect(await hook('Stop', { last_assistant_message: 'Shall I?' })).toBeUndefined()
  expect(await cards()).toEqual([])

  const before = hook('PreToolUse.Bash', { ...bash('git push'), tool_use_id: 'call-1' })
  await host.person('answer', { id: (await card()).id, decision: 'approve' })
  await before
  ask(1, { kind: 'execute', rawInput: { command: ['bash', '-lc', 'git push'] } })
  expect((await agent.answerTo(1)).result).toEqual(picked('yes'))
  expect(asked()).toEqual([])
  expect(await agents()).toHaveLength(1)
  // A client that the agent starts is not behind the proxy.
  expect(await hook('PermissionRequest.Bash', bash('git status'), randomUUID())).toBeDefined()
})

describe("the SDK's own editor and agent", () => {
  const web = ([from, to]: readonly [PassThrough, PassThrough]) =>
    [Writable.toWeb(to), Readable.toWeb(from) as any] as const

  test.each([1, 2])('in version %i: a no with a note, then the note, then a yes', async (version) => {
    const sdk: any = version === 1 ? v1 : v2
    const { editorEnds, agentEnds, cwd, card, project, agents } = startProxy()
    const info = { name: 'wren', version: '1' }
    const sessionId = randomUUID()
    const turns: { prompt: string; outcome: unknown }[] = []
    let withdrawn = 0
    const complaints = vi.mocked(console.error).mockClear()

    async function work(client: any, prompt: string) {
      const command = `make ${turns.length}`
      const about =
        version === 1
          ? { toolCall: { toolCallId: command, ...shell(command) } }
          : { title: 'Run it?', subject: { type: 'command', command, cwd } }
      turns.push({ prompt, outcome: await client.request(PERMISSION, { sessionId, options, ...about }) })
      return { stopReason: 'end_turn' }
    }
    sdk
      .agent()
      .onRequest('initialize', () => ({ protocolVersion: version, info, capabilities: { session: {} } }))
      .onRequest('session/new', () => ({ sessionId }))
      .onRequest('session/prompt', ({ params, client }: any) => {
        if (version === 1) return work(client, params.prompt[0].text)
        const state = (update: object) =>
          client.notify('session/update', { sessionId, update: { sessionUpdate: 'state_update', ...update } })
        void state({ state: 'running' })
          .then(() => work(client, params.prompt[0].text))
          .then((end: object) => state({ state: 'idle', ...end }))
        return { messageId: randomUUID() }
      })
      .connect(sdk.ndJsonStream(...web(agentEnds)))
    const { agent } = sdk
      .client()
      .onNotification('session/update', () => {})
      .onRequest(PERMISSION, async ({ signal }: any) => {
        if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve))
        withdrawn++
        return CANCELLED
      })
      .connect(sdk.ndJsonStream(...web(editorEnds)))

    await agent.request('initialize', { protocolVersion: version, info })
    await agent.request('session/new', { cwd, mcpServers: [] })
    const first = agent.request('session/prompt', { sessionId, prompt: [text('Ship it')] })
    await host.person('answer', { id: (await card()).id, decision: 'deny', text: 'Try the next' })
    await first
    const second = await card()
    expect(second).toMatchObject({ title: 'Run make 1', session: project })
    await host.person('answer', { id: second.id, decision: 'approve' })
    await expect.poll(agents).toMatchObject([{ state: 'finished' }])
    expect(turns).toEqual([
      { prompt: 'Ship it', outcome: picked('no') },
      { prompt: expect.stringContaining('Try the next'), outcome: picked('yes') },
    ])
    expect(withdrawn).toBe(2)
    expect(complaints).not.toHaveBeenCalled()
  })
})

describe('with the host dead', () => {
  test('an open request is left to the editor, only the rules that refuse hold, and a new host wakes the agent', async () => {
    const { agent, editor, ask, card, endTurn, project, agents } = await inTurn()
    ask(0, shell('make deploy'))
    await card()
    await editor.gets(PERMISSION)
    await host.kill()
    editor.send({ id: 0, result: picked('yes') })
    expect((await agent.answerTo(0)).result).toEqual(picked('yes'))

    for (const [id, command] of ['rm -rf x', 'make release'].entries()) {
      ask(id + 1, shell(command))
      expect((await agent.answerTo(id + 1)).result).toEqual(picked('no'))
    }
    for (const command of ['git status', 'git push']) {
      ask(command, shell(command))
      expect((await editor.gets(PERMISSION)).id).toBe(command)
      editor.send({ id: command, result: picked('ever') })
      expect((await agent.answerTo(command)).result).toEqual(picked('ever'))
    }
    endTurn()
    await editor.answerTo(0)

    await host.restart()
    await expect.poll(agents).toHaveLength(1)
    await host.person('message', { session: project, text: 'Carry on' })
    expect((await agent.gets('session/prompt')).params.prompt[0].text).toContain('Carry on')
  })
})
