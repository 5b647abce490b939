import { once } from 'node:events'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { type Machine, startMachine } from '../clients/machine'
import { playSide } from '../support/acp'
import { copilotKit } from './copilotKit'
import { geminiKit } from './geminiKit'
import { opencodeKit } from './opencodeKit'

const PERMISSION = 'session/request_permission'
const SLOW = 60_000
const rules = {
  allow: ['Bash(touch allowed:*)'],
  ask: ['Bash(touch asked:*)'],
  deny: ['Bash(touch denied:*)', 'Read(notes.txt)'],
}

const AGENTS = [
  {
    id: 'opencode',
    title: 'OpenCode',
    kit: () => opencodeKit({ permission: { bash: 'ask', edit: 'ask' } }),
    shell: 'bash',
    subagent: { tool: 'task', input: { description: 'Help', prompt: 'Do it', subagent_type: 'general' } },
    read: (filePath: string) => ({ tool: 'read', input: { filePath } }),
  },
  {
    id: 'copilot',
    title: 'Copilot CLI',
    kit: copilotKit,
    shell: 'bash',
    read: (path: string) => ({ tool: 'view', input: { path } }),
  },
  {
    id: 'gemini',
    title: 'Gemini CLI',
    kit: geminiKit,
    shell: 'run_shell_command',
    runsNoHooks: true,
    read: (file_path: string) => ({ tool: 'read_file', input: { file_path } }),
  },
]

describe.each(AGENTS)(
  '$title through the entry that setup prints',
  ({ id, title, kit, shell, read, subagent, runsNoHooks }) => {
    let machine: Machine
    let entry: { command: string; args: string[] }
    let editor: Awaited<ReturnType<typeof openEditor>>
    const touch = (file: string) => ({
      tool: shell,
      input: { command: `touch ${file}`, description: 'Make a file' },
    })
    const cardsMade = async () => (await machine.person('list', { all: true })).approvals.length

    async function openEditor() {
      const child = machine.start([entry.command, ...entry.args], {}, 'pipe')
      child.stderr!.resume()
      const side = playSide(child.stdout!, child.stdin!)
      let serial = 0
      async function request(method: string, params: object) {
        const id = serial++
        side.send({ id, method, params })
        const { result, error } = await side.answerTo(id, SLOW)
        expect(error).toBeUndefined()
        return result
      }
      await request('initialize', {
        protocolVersion: 1,
        clientInfo: { name: 'editor', version: '1' },
      })
      const { sessionId } = await request('session/new', { cwd: machine.project, mcpServers: [] })
      return {
        ...side,
        prompt: () => request('session/prompt', { sessionId, prompt: [{ type: 'text', text: 'go' }] }),
        async pick(kind: string) {
          const { id, params } = await side.gets(PERMISSION, SLOW)
          const { optionId } = params.options.find((option: any) => option.kind === kind)
          side.send({ id, result: { outcome: { outcome: 'selected', optionId } } })
        },
        async close() {
          side.end()
          child.kill()
          await once(child, 'exit')
        },
      }
    }

    beforeAll(async () => {
      machine = await startMachine(kit())
      expect((await machine.sayso('setup', id, '--yes')).applied).toBe(true)
      entry = (await machine.sayso('setup', 'acp')).entries[0].entry.agent_servers[`${title} with Sayso`]
      await machine.startHost(rules)
      editor = await openEditor()
    })
    afterAll(() => machine.stop())

    test('a yes in Sayso runs the command, with one card from one agent', async () => {
      machine.model.play({ ...touch('approved'), after: 'I will make it.' })
      const turn = editor.prompt()
      const card = await machine.nextCard()
      const asked = await editor.gets(PERMISSION)
      expect(card).toMatchObject({
        title: 'Run touch approved',
        origin: { said: 'I will make it.', inEditor: true },
      })
      await machine.person('answer', { id: card.id, decision: 'approve' })
      await turn
      expect(machine.has('approved')).toBe(true)
      expect((await editor.gets('$/cancel_request')).params.requestId).toBe(asked.id)
      await expect.poll(async () => (await machine.person('show', { id: card.id })).approval.ran).toBe(true)
      expect(await cardsMade()).toBe(1)
      expect((await machine.person('agents')).agents).toMatchObject([
        { name: expect.stringMatching(`^${id}-`) },
      ])
    })

    test('a no does not, and its note reaches the model', async () => {
      machine.model.play(touch('refused'))
      const turn = editor.prompt()
      await editor.gets(PERMISSION, SLOW)
      await machine.person('answer', {
        id: (await machine.nextCard()).id,
        decision: 'deny',
        text: 'Use the stencil',
      })
      await turn
      await expect.poll(machine.model.lastHeard, { timeout: SLOW }).toContain('Use the stencil')
      await expect
        .poll(async () => (await machine.person('agents')).agents, { timeout: SLOW })
        .toMatchObject([{ state: 'finished' }])
      expect(machine.has('refused')).toBe(false)
    })

    test('an allow rule answers, and an ask rule makes one card', async () => {
      const before = await cardsMade()
      machine.model.play(touch('allowed'), touch('asked'))
      const turn = editor.prompt()
      await machine.person('answer', { id: (await machine.nextCard()).id, decision: 'approve' })
      await turn
      expect(['allowed', 'asked'].filter(machine.has)).toHaveLength(2)
      expect(await cardsMade()).toBe(before + 1)
    })

    if (subagent)
      test("a subagent's prompt, which it keeps from the editor, is a card of the same agent", async () => {
        machine.model.play(subagent, touch('helped'))
        const turn = editor.prompt()
        await machine.person('answer', { id: (await machine.nextCard()).id, decision: 'approve' })
        await turn
        expect(machine.has('helped')).toBe(true)
        expect((await machine.person('agents')).agents).toHaveLength(1)
      })

    test('its hooks stop a denied read that it asks nobody about, or else the person is told', async () => {
      writeFileSync(join(machine.project, 'notes.txt'), 'hidden-words')
      machine.model.play(read(join(machine.project, 'notes.txt')))
      await editor.prompt()
      const told = async () =>
        (await machine.person('list', { all: true })).approvals.filter(({ ui }: any) => ui === 'info')
      await expect.poll(told).toHaveLength(runsNoHooks ? 1 : 0)
      expect(machine.model.lastHeard().includes('hidden-words')).toBe(runsNoHooks === true)
      await editor.close()
    })

    test('with the host dead a deny rule holds, and the editor decides any other call', async () => {
      await machine.killHost()
      editor = await openEditor()
      machine.model.play(touch('denied'))
      await editor.prompt()
      machine.model.play(touch('closed'))
      await Promise.all([editor.prompt(), editor.pick('allow_once')])
      expect(['denied', 'closed'].filter(machine.has)).toEqual(['closed'])
      expect(editor.messages().filter(({ method }) => method === PERMISSION)).toHaveLength(1)
      await editor.close()
    })

    test('with Sayso removed, the same entry runs the agent by itself', async () => {
      rmSync(join(machine.home, 'data'), { recursive: true })
      editor = await openEditor()
      machine.model.play(touch('removed'))
      await Promise.all([editor.prompt(), editor.pick('allow_once')])
      expect(machine.has('removed')).toBe(true)
    })
  },
)
