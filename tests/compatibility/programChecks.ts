// What setup installs besides hook lines: an MCP server, OpenCode's plugin, and an editor's entry.
import { spawn } from 'node:child_process'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, vi } from 'vitest'
import { opencode } from '../cases/more-hook-inputs.json'
import { capturedAcp, playSide } from '../support/acp'
import { conversation } from '../support/hooks'
import type { TestHost } from '../support/host'
import { clientEnv, type Program } from './installed'

export async function checkMcpEntry(host: TestHost, entry: Program) {
  const mcp = new Client({ name: 'test', version: '1' })
  onTestFinished(() => mcp.close())
  await mcp.connect(new StdioClientTransport({ ...entry, cwd: host.cwd, env: clientEnv(host) }))
  const call = async (name: string, input: Record<string, unknown>): Promise<any> =>
    (await mcp.callTool({ name, arguments: input })).structuredContent

  const { id } = await call('notify', { title: 'Deploy?', ui: 'approve', waitMs: 0 })
  await host.person('answer', { id, decision: 'approve' })
  expect(await call('wait', { id })).toMatchObject({ status: 'approved' })
}

/** Plays OpenCode through one conversation, with the plugin's own code. */
export async function checkPlugin(host: TestHost, code: string) {
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined)
  for (const [name, value] of Object.entries(clientEnv(host))) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  const { id: sessionID, cwd, session, cards, openCards, agents } = conversation(host, 'codex')
  const posted: object[] = []
  const _client = { get: async () => ({ data: {} }), post: async (request: object) => posted.push(request) }
  const { Sayso } = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`)
  const plugin = await Sayso({ directory: cwd, worktree: cwd, client: { _client } })
  onTestFinished(plugin.dispose)
  const emit = (type: string, properties: object) =>
    plugin.event({ event: { type, properties: { ...properties, sessionID } } })
  const call = { tool: 'bash', sessionID, callID: 'call_1' }
  const before = (command: string) => plugin['tool.execute.before'](call, { args: { command } })

  await plugin['chat.message']({ sessionID }, { parts: [{ type: 'text', text: 'Make a file' }] })
  emit('session.status', { status: { type: 'busy' } })
  expect(await agents()).toMatchObject([{ state: 'working' }])
  await expect(before('rm -rf x')).rejects.toThrow('rm -rf')

  await before('touch 1')
  emit('permission.asked', opencode['permission.asked.bash'].properties)
  await host.person('answer', { id: (await openCards())[0].id, decision: 'approve', text: 'Only this one' })
  await expect.poll(() => posted).toMatchObject([{ body: { reply: 'once' } }])
  const result = { output: '' }
  await plugin['tool.execute.after'](call, result)
  expect(result.output).toContain('Only this one')

  emit('question.asked', opencode['question.asked.question'].properties)
  await host.person('answer', { id: (await openCards())[0].id, picks: ['Blue'] })
  await expect.poll(() => posted[1]).toMatchObject({ body: { answers: [['Blue']] } })

  emit('session.error', { error: { name: 'APIError', data: { message: 'Overloaded' } } })
  emit('session.status', { status: { type: 'idle' } })
  await openCards()
  expect(await cards()).toContainEqual(expect.objectContaining({ stop: 'error' }))
  await host.person('message', { session, text: 'Carry on' })
  await expect.poll(() => JSON.stringify(posted[2])).toContain('Carry on')

  const config: any = {}
  plugin.config(config)
  const [command, ...args] = config.mcp.sayso.command
  await checkMcpEntry(host, { command, args })
  await plugin.dispose()
  expect(await agents()).toMatchObject([{ state: 'done' }])
}

/** The entry names an agent. Here that is a script, which asks for one permission and shows the editor the reply. */
export async function checkEditorEntry(host: TestHost, { command, args }: Program) {
  const { cwd, openCards } = conversation(host, 'codex')
  const request = capturedAcp('session/request_permission.opencode-shell', cwd)
  const opened = { jsonrpc: '2.0', id: 'new', result: { sessionId: request.params.sessionId } }
  const PATH = mkdtempSync(join(host.root, 'agent-'))
  const script = `#!/bin/sh\nread -r _; printf '%s\\n' "$SAYS"; read -r reply; echo "{\\"method\\":\\"got\\",\\"params\\":$reply}"\n`
  writeFileSync(join(PATH, args.at(-2)!), script, { mode: 0o700 })
  const SAYS = [opened, request].map((message) => JSON.stringify(message)).join('\n')
  const proxy = spawn(command, args, { cwd, env: { ...clientEnv(host), PATH, SAYS } })
  onTestFinished(() => void proxy.kill())

  const editor = playSide(proxy.stdout, proxy.stdin)
  editor.send({ id: 'new', method: 'session/new', params: { cwd, mcpServers: [] } })
  await host.person('answer', { id: (await openCards())[0].id, decision: 'approve' })
  expect((await editor.gets('got')).params).toMatchObject({ result: { outcome: { optionId: 'once' } } })
}
