import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { holdRun } from '../../../main/sdk/heldRuns'
import { opencode as CAPTURED } from '../../cases/more-hook-inputs.json'
import { startTestHost, type TestHost } from '../../support/host'

let host: TestHost
let path: string
let plugin: any
let opened = 0

beforeAll(async () => {
  const rules = { ask: ['Write(b.txt)'], deny: ['mcp__notes__save'] }
  host = await startTestHost({
    before: (home) => writeFileSync(join(home, 'config.json'), JSON.stringify({ rules })),
  })
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries(host.env)) vi.stubEnv(name, value)
  await host.person('setupClient', { client: 'opencode' })
  path = join(host.env.HOME!, '.config/opencode/plugins/sayso.js')
  plugin = await import(`data:text/javascript;base64,${readFileSync(path, 'base64')}`)
})
afterAll(async () => {
  vi.unstubAllEnvs()
  await host.stop()
})

/** The installed plugin, given the inputs that were captured from OpenCode. */
async function replay() {
  const sessionID = `ses_${++opened}`
  const directory = join(host.root, sessionID)
  mkdirSync(directory)
  const posted: any[] = []
  const _client = {
    get: async ({ url }: any) => ({ data: url === '/mcp' ? { notes: {} } : {} }),
    post: async (request: object) => posted.push(request) && {},
  }
  const input = { directory, worktree: directory, client: { _client } }
  const hooks = await plugin.Sayso(input)
  onTestFinished(hooks.dispose)
  const captured = (name: string) =>
    JSON.parse(
      JSON.stringify((CAPTURED as any)[name])
        .replace(/ses_\w+/g, sessionID)
        .replaceAll('/home/dev/project', directory),
    )
  const cards = async () => (await host.person('list', { session: sessionID, all: true })).approvals
  return {
    input,
    directory,
    posted,
    cards,
    send: (type: string, more: object) =>
      hooks.event({ event: { type, properties: { sessionID, ...more } } }),
    sessionID,
    prompt: (part: object) => hooks['chat.message']({ sessionID }, { parts: [{ type: 'text', ...part }] }),
    emit(name: string) {
      const event = captured(name)
      hooks.event({ event })
      return event.properties.id
    },
    async hook(name: string) {
      const { input, output } = captured(`tool.execute.${name}`)
      await hooks[`tool.execute.${name.split('.')[0]}`](input, output)
      return output
    },
    async waiting(count = 1) {
      const open = async () => (await cards()).filter(({ status }: any) => status === 'waiting')
      await expect.poll(open).toHaveLength(count)
      return open()
    },
  }
}

const answer = ({ id }: any, how: object) => host.person('answer', { id, ...how })

test('a yes answers the dialog once, and its note comes with the result', async () => {
  const { hook, emit, waiting, posted } = await replay()
  await hook('before.bash')
  const id = emit('permission.asked.bash')
  await answer((await waiting())[0], { decision: 'approve', text: 'Only this one' })
  await expect.poll(() => posted).toEqual([{ url: `/permission/${id}/reply`, body: { reply: 'once' } }])
  expect((await hook('after.bash')).output).toMatch(/^\(no output\)\n\n.*Only this one/)
})

test('an answer in the terminal withdraws the card', async () => {
  const { emit, waiting, posted, cards } = await replay()
  emit('permission.asked.bash')
  await waiting()
  emit('permission.replied')
  await expect.poll(cards).toMatchObject([{ statusLine: expect.stringMatching(/answered in the terminal/i) }])
  expect(posted).toEqual([])
})

test('a no takes the prompts beside it along, and the agent is woken in its own mode to ask again', async () => {
  const { hook, emit, send, waiting, posted, cards } = await replay()
  const model = { providerID: 'fake', modelID: 'm' }
  emit('session.status')
  await hook('before.read')
  emit('permission.asked.read')
  const [read] = await waiting()
  expect(read.title).toContain('a.txt')
  emit('permission.asked.bash-compound')
  await waiting(2)
  await answer(read, { decision: 'deny', text: 'Not that file' })
  await waiting(0)
  expect(posted).toMatchObject([
    { body: { reply: 'reject', message: expect.stringContaining('Not that file') } },
  ])
  expect((await cards()).find(({ id }: any) => id !== read.id).statusLine).toContain('stopped waiting')

  const info = { id: 'msg_1', role: 'user', agent: 'plan', model, time: { created: 1 } }
  send('message.updated', { info })
  send('session.status', { status: { type: 'idle' } })
  await expect
    .poll(() => posted[1]?.body)
    .toMatchObject({ agent: 'plan', model, parts: [{ text: expect.stringContaining('Make them again') }] })
})

test("a rule holds for an MCP tool, and an edit reaches the arguments under OpenCode's names", async () => {
  const { hook, waiting, directory } = await replay()
  await expect(hook('before.notes_save')).rejects.toThrow('mcp__notes__save')
  const held = hook('before.write')
  const filePath = join(directory, 'b.txt')
  await answer((await waiting())[0], {
    decision: 'approve',
    input: { file_path: filePath, content: 'other' },
  })
  expect(await held).toEqual({ args: { filePath, content: 'other' } })
})

test('words answer a question, but are no yes to one that has only its own choices', async () => {
  const { emit, waiting, posted } = await replay()
  const colour = emit('question.asked.question')
  await answer((await waiting())[0], { text: 'Green please' })
  const plan = emit('question.asked.plan_exit')
  await answer((await waiting())[0], { text: 'Add tests first' })
  await expect
    .poll(() => posted)
    .toEqual([
      { url: `/question/${colour}/reply`, body: { answers: [['Green please']] } },
      { url: `/question/${plan}/reject` },
    ])
})

test('more questions than a card holds are a stop, until the terminal has answered', async () => {
  const { hook, send, waiting } = await replay()
  await hook('before.bash')
  const questions = [...'abcde'].map((name) => ({ question: `Keep ${name}?`, options: [] }))
  send('question.asked', { id: 'que_1', questions, tool: { callID: 'call_1' } })
  expect(JSON.stringify(await waiting())).toContain('Keep a?')
  await hook('after.bash')
  await waiting(0)
})

test('a message that starts no turn leaves the agent waiting for its answer', async () => {
  const { prompt, emit, send, waiting, cards } = await replay()
  await prompt({ text: 'Tidy up' })
  emit('session.status')
  send('message.updated', { info: { id: 'msg_2', role: 'assistant', time: { created: 2 } } })
  const part = { id: 'prt_1', messageID: 'msg_2', type: 'text', text: 'Shall I go on?' }
  send('message.part.updated', { part })
  send('session.status', { status: { type: 'idle' } })
  await waiting()
  await prompt({ text: 'Saved 300 tokens', ignored: true })
  expect(await cards()).toMatchObject([{ status: 'waiting' }])

  await prompt({ text: 'Some background' })
  send('message.updated', { info: { id: 'msg_3', role: 'user', time: { created: 3 } } })
  expect(await waiting()).toMatchObject([{ title: 'Shall I go on?' }])
})

test("behind `sayso acp` it brings only a subagent's prompts, which the editor never gets", async () => {
  const { sessionID, send, waiting, posted } = await replay()
  onTestFinished(holdRun(sessionID, 'in-editor'))
  const asks = (command: string) => ({ id: command, permission: 'bash', metadata: { command } })
  send('permission.asked', asks('make'))
  send('session.created', { sessionID: 'ses_child', info: { parentID: sessionID } })
  send('permission.asked', { ...asks('ls'), sessionID: 'ses_child' })
  await answer((await waiting())[0], { decision: 'approve' })
  await expect.poll(() => posted).toEqual([{ url: '/permission/ls/reply', body: { reply: 'once' } }])
})

test('installed for the person and for a project too, it acts once', async () => {
  expect(await plugin.Sayso((await replay()).input)).toEqual({})
})

test('setup makes it ask only when told to, and keeps that choice', async () => {
  const setup = (more = {}) => host.person('setupClient', { client: 'opencode', ...more })
  expect((await setup()).askOffer.fact).toContain('without asking')
  expect(readFileSync(path, 'utf8')).toContain('"asks": false')
  await setup({ ask: true })
  expect(await setup()).toEqual({ ok: true, changes: [], steps: [] })
  expect(readFileSync(path, 'utf8')).toContain('"asks": true')

  await setup({ remove: true })
  writeFileSync(join(dirname(path), '../opencode.jsonc'), '{ // Mine\n"permission": "ask" }')
  expect((await setup({ dryRun: true })).askOffer).toBeUndefined()
})

test("setup leaves alone a plugin of the person's that has its name", async () => {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, 'export const mine = async () => ({})\n')
  expect(JSON.stringify(await host.person('setupClient', { client: 'opencode' }))).toContain('rename it')
  await host.person('setupClient', { client: 'opencode', remove: true })
  expect(readFileSync(path, 'utf8')).toContain('mine')
})
