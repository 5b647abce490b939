import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import type { ClientAdapter } from '../../../main/clients/adapter'
import { answerHook } from '../../../main/clients/hooks/answerHook'
import { ownProcess } from '../../../main/clients/hooks/runner'
import { CLIENTS } from '../../../main/clients/list'
import { connections, plan } from '../../../main/clients/setup/forHost'
import { identify, isInsideAgentClient } from '../../../main/sdk/identity'
import { startTestHost, type TestHost } from '../../support/host'
import type { Moment, Wire } from '../../support/wire'

// This is the one line that a new client adds outside its folder.
vi.mock('../../../main/clients/list', async (original) => ({
  CLIENTS: [...(await original<any>()).CLIENTS, (await import('../../support/madeUpClient')).quill],
}))

const WIRES: Record<string, Wire> = {}
for (const { id } of CLIENTS) WIRES[id] = (await import(`./wires/${id}.ts`)).wire

let host: TestHost
beforeAll(async () => {
  const rules = { allow: ['Bash(make test:*)'], ask: ['Bash(git push:*)'], deny: ['Bash(rm -rf:*)'] }
  host = await startTestHost({
    before: (home) => writeFileSync(join(home, 'config.json'), JSON.stringify({ rules })),
  })
  // The adapters run in this process, and must find none of this machine's own clients or settings.
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries({ ...host.env, PATH: host.root })) vi.stubEnv(name, value)
})
afterAll(async () => {
  vi.unstubAllEnvs()
  await host.stop()
})

function conversationOf(client: ClientAdapter) {
  const wire = WIRES[client.id]!
  const id = randomUUID()
  const cwd = join(host.root, id)
  mkdirSync(cwd)
  const json = (moment: Moment, words: string) => JSON.stringify(wire.event(moment, words, id, cwd))
  const env = { ...process.env, ...wire.variables?.() }
  async function sendText(text: string) {
    const reply = await answerHook(client, text, false, { ...ownProcess(), env })
    await reply.confirm?.()
    return wire.read(reply)
  }
  const cards = async () => (await host.person('list', { session: id })).approvals
  return {
    id,
    cwd,
    json,
    sendText,
    send: (moment: Moment, words: string) => sendText(json(moment, words)),
    cards,
    async card() {
      await expect.poll(cards).toHaveLength(1)
      return (await host.person('show', { id: (await cards())[0].id })).approval
    },
  }
}

const canAllow = ({ can }: ClientAdapter) => can.includes('allow')

describe.each(CLIENTS.filter((client) => !canAllow(client)))(
  '$title, whose prompt no hook can answer',
  (client) => {
    test('a prompt is a terminal stop that shows the command, whatever rule allows it, until the turn ends', async () => {
      const agent = conversationOf(client)
      await agent.send('prompted', 'Ship it')
      expect(await agent.send('permission', 'make test')).toEqual({})
      expect(await agent.card()).toMatchObject({
        stop: 'terminal',
        title: 'Run make test',
        origin: { client: client.title, prompt: 'Ship it' },
      })
      await agent.send('stopped', 'Shipped.')
      expect(await agent.cards()).toEqual([])
    })
  },
)

describe.each(CLIENTS.filter(canAllow))('$title, whose prompt Sayso answers', (client) => {
  test('a prompt becomes a card that says who asks, and a yes allows the call', async () => {
    const agent = conversationOf(client)
    await agent.send('prompted', 'Ship it')
    const reply = agent.send('permission', 'make deploy')
    const card = await agent.card()
    expect(card.origin).toMatchObject({ client: client.title, prompt: 'Ship it' })
    await host.person('answer', { id: card.id, decision: 'approve' })
    expect(await reply).toEqual({ allowed: true })
  })

  test('a no refuses the call, and its note reaches the model', async () => {
    const agent = conversationOf(client)
    const reply = agent.send('permission', 'make deploy')
    await host.person('answer', { id: (await agent.card()).id, decision: 'deny', text: 'Not on a Friday' })
    const { allowed, told } = await reply
    expect(allowed).toBe(false)
    // Where a refusal has no room for words, they follow when the turn ends.
    expect(told ?? (await agent.send('stopped', 'Stopped.')).told).toContain('Not on a Friday')
  })

  test('a prompt that is handed back gets no reply', async () => {
    const agent = conversationOf(client)
    const reply = agent.send('permission', 'make deploy')
    await host.person('release', { id: (await agent.card()).id })
    expect(await reply).toEqual({})
  })

  test('an allow rule answers without a card', async () => {
    const agent = conversationOf(client)
    expect(await agent.send('permission', 'make test')).toEqual({ allowed: true })
    expect(await agent.cards()).toEqual([])
  })
})

describe.each(CLIENTS)('$title', (client) => {
  const edits = [
    ['beforeTool', 'editBeforeTool'],
    ['permission', 'editAtPrompt'],
  ] as const
  test.each(edits.slice(0, canAllow(client) ? 2 : 1))(
    'an edit at %s is taken only if it declares %s',
    async (moment, capability) => {
      const agent = conversationOf(client)
      const reply = agent.send(moment, 'git push')
      const { id } = await agent.card()
      const edited = await host.person('answer', {
        id,
        decision: 'approve',
        input: { command: 'git push -n' },
      })
      expect(edited.ok).toBe(client.can.includes(capability))
      if (!edited.ok) await host.person('answer', { id, decision: 'deny' })
      expect(await reply).toMatchObject(
        edited.ok ? { allowed: true, command: 'git push -n' } : { allowed: false },
      )
    },
  )

  test('a deny rule answers without a card, and a call that no rule covers is left alone', async () => {
    const agent = conversationOf(client)
    expect(await agent.send('beforeTool', 'rm -rf x')).toMatchObject({ allowed: false })
    expect(await agent.send('beforeTool', 'make')).toEqual({})
    expect(await agent.cards()).toEqual([])
  })

  test('input that is cut short refuses a tool that would run, and leaves a prompt to the client', async () => {
    const { json, sendText } = conversationOf(client)
    expect(await sendText(json('beforeTool', 'rm -rf x').slice(0, -1))).toMatchObject({ allowed: false })
    expect(await sendText(json('permission', 'make test').slice(0, -1))).toEqual({})
  })

  test('its hooks and the programs that it starts are one agent', async () => {
    const agent = conversationOf(client)
    await agent.send('prompted', 'Ship it')
    const env = { ...host.env, [client.variables.conversation[0]!]: agent.id }
    expect(isInsideAgentClient(env)).toBe(true)
    const { agents } = (await host.person('snapshot')).sessions.find(({ name }: any) => name === agent.id)
    expect(agents).toMatchObject([{ name: identify({ cwd: agent.cwd, env }).agent }])
  })

  test('a message is delivered once, as its turn ends', async () => {
    const agent = conversationOf(client)
    await agent.send('prompted', 'Ship it')
    await host.person('message', { session: agent.id, text: 'Tag it too' })
    expect((await agent.send('stopped', 'Shipped.')).told).toContain('Tag it too')
    expect(await agent.send('stopped', 'Tagged.')).toEqual({})
  })
})

describe.each(CLIENTS.filter(({ isProxy }) => isProxy))('$title', (client) => {
  test("setup leaves the person's settings alone, and it is connected once they paste its entry", async () => {
    const path = join(host.env.HOME!, WIRES[client.id]!.ownSettings[0])
    const state = async () => (await connections(host.home)).find((each) => each.client === client.id)?.state
    const adding = await plan(client.id, host.home, false)
    adding.apply()
    expect(existsSync(path)).toBe(false)
    expect(await state()).toBe('off')

    mkdirSync(dirname(path), { recursive: true })
    const { entry } = adding.entries!.find((each) => each.path === path)!
    writeFileSync(path, `// Mine\n${JSON.stringify(entry)}`)
    expect(await state()).toBe('connected')
    expect((await plan(client.id, host.home, true)).steps[0]).toContain(path)
  })
})

describe.each(CLIENTS.filter(({ isProxy }) => !isProxy))('$title', (client) => {
  test("setup connects it, can be repeated, and gives the person's settings back whole", async () => {
    const { ownSettings, hooksIn } = WIRES[client.id]!
    const [name, own] = ownSettings
    const path = join(host.env.HOME!, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, own)
    const state = async () => (await connections(host.home)).find((each) => each.client === client.id)?.state
    expect(await state()).toBe('off')

    const adding = await plan(client.id, host.home, false)
    expect(adding.changes.filter((change) => !change.path.startsWith(host.root))).toEqual([])
    expect(adding.steps[0]).toContain(client.title)
    adding.apply()
    expect(readFileSync(join(host.env.HOME!, hooksIn ?? name), 'utf8')).toContain(`hook ${client.id}`)
    expect(await state()).toMatch(/^(connected|untrusted)$/)
    expect((await plan(client.id, host.home, false)).changes).toEqual([])

    const removing = await plan(client.id, host.home, true)
    removing.apply()
    expect(await state()).toBe('off')
    expect(removing.changes.filter((change) => change.path !== path && existsSync(change.path))).toEqual([])
    expect(readFileSync(path, 'utf8')).toBe(own)
  })
})

test('the host names its clients for screens, and refuses to set up any other', async () => {
  expect((await host.person('knownClients')).clients).toContainEqual({
    id: 'codex',
    title: 'Codex',
    hasRules: true,
  })
  await expect(async () => plan('vim', host.home, false)).rejects.toMatchObject({ code: 'ERR_INPUT' })
})
