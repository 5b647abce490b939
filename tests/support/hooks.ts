import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import CAPTURED from '../cases/hook-inputs.json'
import type { TestHost } from './host'

type Client = 'claude-code' | 'codex'

export function captured(client: Client, name: string, more: object = {}) {
  const inputs: Record<string, object> = CAPTURED[client]
  if (!inputs[name]) throw new Error(`No input was captured for ${name}.`)
  return { ...inputs[name], ...more }
}

export const bash = (command: string) => ({ tool_input: { command } })

/** One conversation of a client, in a Session of its own, sending the inputs that were captured from it. */
export function conversation(host: TestHost, client: Client, folder?: string) {
  const id = randomUUID()
  const session = folder ?? `work-${id.slice(0, 8)}`
  const cwd = join(host.root, session)
  mkdirSync(cwd, { recursive: true })
  const cards = async () => (await host.person('list', { session, all: true })).approvals
  return {
    id,
    cwd,
    session,
    cards,
    send: (name: string, more: object = {}, { flags = [] as string[], env = {} } = {}) =>
      host.cli(['hook', client, ...flags], {
        cwd,
        env,
        relayed: true,
        stdin: JSON.stringify(captured(client, name, { session_id: id, cwd, ...more })),
      }),
    openCards: (count = 1) =>
      vi.waitFor(
        async () => {
          const open = (await cards()).filter((card: any) => card.status === 'waiting')
          expect(open).toHaveLength(count)
          return open
        },
        { timeout: 30_000, interval: 25 },
      ),
    agents: async () =>
      (await host.person('snapshot')).sessions.find(({ name }: any) => name === session)?.agents,
  }
}

export const said = async (hook: Promise<{ json: any }>) => (await hook).json?.hookSpecificOutput
export const SILENT = { code: 0, stdout: '', stderr: '' }
