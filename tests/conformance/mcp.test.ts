import { once } from 'node:events'
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { SAYSO, startTestHost, type TestHost } from '../support/host'
import { runTool } from './tools'

let host: TestHost
beforeAll(async () => {
  host = await startTestHost()
})
afterAll(() => host.stop())

/** The suite cannot be given a token, so this adds one and changes nothing else. */
async function urlWithToken() {
  const { url, agentToken } = host.hostFile()
  const relay = createServer((asked, answer) => {
    const headers = { ...asked.headers, authorization: `Bearer ${agentToken}` }
    const onward = request(`${url}/mcp`, { method: asked.method, headers }, (answered) => {
      answer.writeHead(answered.statusCode!, answered.headers).flushHeaders()
      answered.pipe(answer)
    })
    answer.on('close', () => onward.destroy())
    asked.pipe(onward.on('error', () => answer.destroy()))
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void relay.close().closeAllConnections())
  await once(relay, 'listening')
  return `http://127.0.0.1:${(relay.address() as AddressInfo).port}/mcp`
}

/**
 * The official suite's scenarios that any server can pass. The others call its own sample tools, or need
 * what Sayso does not declare: prompts, resources, logging or tasks. So do the checks that are named here.
 */
const SCENARIOS: Record<string, string[]> = {
  'server-initialize': [],
  'server-session-lifecycle': [],
  'server-sse-multiple-streams': [],
  ping: [],
  'tools-list': [],
  'dns-rebinding-protection': [],
  'http-header-validation': [],
  'server-stateless': [
    'sep-2575-server-rejects-undeclared-capability',
    'sep-2575-missing-capability-http-400',
    'sep-2575-http-server-no-independent-requests-on-stream',
    'sep-2575-server-no-log-without-loglevel',
  ],
  caching: [
    'sep-2549-prompts-list-caching-hints',
    'sep-2549-resources-list-caching-hints',
    'sep-2549-resources-templates-list-caching-hints',
  ],
}

test.each(Object.entries(SCENARIOS))('the conformance scenario %s', async (scenario, notApplicable) => {
  const folder = join(host.root, scenario)
  await runTool(
    host,
    'conformance',
    'server',
    '--url',
    await urlWithToken(),
    '--scenario',
    scenario,
    '-o',
    folder,
  )
  const checks = JSON.parse(readFileSync(globSync(`${folder}/*/checks.json`)[0]!, 'utf8'))
  const having = (...statuses: string[]) => checks.filter(({ status }: any) => statuses.includes(status))
  expect(having('FAILURE', 'WARNING').map(({ id }: any) => id)).toEqual(notApplicable)
  expect(having('SUCCESS')).not.toEqual([])
})

describe.each(['legacy', 'modern'])('the Inspector, in the %s era', (era) => {
  test.each(['stdio', 'http'])('has no warning about the tools over %s, and calls one', async (server) => {
    const { url, agentToken } = host.hostFile()
    const config = join(host.root, 'servers.json')
    const mcpServers = {
      stdio: { command: process.execPath, args: [SAYSO, 'mcp'], env: host.env },
      http: { type: 'http', url: `${url}/mcp`, headers: { authorization: `Bearer ${agentToken}` } },
    }
    writeFileSync(config, JSON.stringify({ mcpServers }))
    const inspect = (...args: string[]) =>
      runTool(
        host,
        'mcp-inspector',
        '--cli',
        '--config',
        config,
        '--server',
        server,
        '--protocol-era',
        era,
        ...args,
      )

    const listed = await inspect('--method', 'tools/list', '--strict')
    expect(listed).toMatchObject({ code: 0, stdout: expect.stringContaining('"notify"') })
    expect(listed.stderr.replace(/^\[mcp-inspector\] .*secret.*\n/gim, '')).toBe('')
    const card = JSON.stringify({ title: `Ship it over ${server} ${era}?`, ui: 'approve', waitMs: 0 })
    const called = await inspect('--method', 'tools/call', '--tool-name', 'notify', '--tool-args-json', card)
    expect(JSON.parse(called.stdout).structuredContent).toMatchObject({ status: 'waiting' })
  })
})
