import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import type { TestHost } from '../support/host'

const INSTALLED = resolve(import.meta.dirname, 'node_modules')

/** Runs a program of this folder's package.json, in the host's own home and project folder. */
export async function runTool(host: TestHost, name: string, ...args: string[]) {
  const child = spawn(process.execPath, [resolve(INSTALLED, '.bin', name), ...args], {
    cwd: host.cwd,
    // The Inspector would otherwise open the keychain of whoever runs the tests.
    env: { ...host.env, MCP_INSPECTOR_SECRET_STORE: 'memory' },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ])
  return { stdout, stderr, code }
}
