import { execFile, execSync } from 'node:child_process'
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, ROOT } from '../support/electron'
import type { testFolders } from '../support/host'

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'))

/** Resolves to what a program printed, and rejects unless it exits with 0. */
export async function run(
  program: string,
  args: string[],
  options: { cwd: string; env?: NodeJS.ProcessEnv },
) {
  return (await promisify(execFile)(program, args, { ...options, maxBuffer: 2 ** 26 })).stdout
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Ends a host that outlives the command which started it. */
export async function endHost({ pid }: { pid: number }) {
  process.kill(pid)
  await expect.poll(() => isRunning(pid)).toBe(false)
}

/** All that the build makes is in `installed`, and no tool of the tests is anywhere under `around`. */
export function expectWholeAndNoMore(installed: string, around: string) {
  // A chunk's name holds a hash, which a build from git may not share with this one. The packaged app needs no types.
  const built = (cwd: string) => globSync('out/{*,main/plugins}/*.*', { cwd, exclude: ['**/*.d.ts'] }).sort()
  expect(built(ROOT)).toEqual(expect.arrayContaining(['out/main/relay.pl', 'out/main/plugins/opencode.js']))
  expect(built(installed)).toEqual(built(ROOT))

  const forTests = globSync(join(ROOT, 'tests/*/package.json')).flatMap((path) =>
    Object.keys(readJson(path).dependencies),
  )
  expect(globSync(`**/node_modules/{knip,${forTests}}`, { cwd: around })).toEqual([])
  expect(globSync('tests', { cwd: installed })).toEqual([])
}

/** Sets up a client with a plugin and one with hooks, whose line the running host must answer by itself. */
export async function expectQuickHook(
  sayso: (args: string[]) => Promise<string>,
  { cwd, home, env }: ReturnType<typeof testFolders>,
) {
  writeFileSync(join(home, 'config.json'), JSON.stringify({ rules: { deny: ['Bash(make clean)'] } }))
  for (const client of ['opencode', 'codex'])
    expect(JSON.parse(await sayso(['setup', client, '--json']))).toMatchObject({ applied: true })

  const { command } = readJson(join(env.HOME!, '.codex/hooks.json')).hooks.PreToolUse[0].hooks[0]
  const call = { tool_name: 'Bash', tool_input: { command: 'make clean' } }
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 'installed', cwd, ...call })
  // No Node can start with this.
  const withoutNode = { HOME: env.HOME, NODE_OPTIONS: '--no-such-flag' }
  await expect
    .poll(() => execSync(command, { cwd, input, env: withoutNode, encoding: 'utf8' }))
    .toContain('"permissionDecision":"deny"')
}
