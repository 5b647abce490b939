// What Sayso costs an agent, through the entries that `sayso setup` writes.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Figure, inTurns, medians, pause, timed } from './measure.ts'
import { realClientFigures } from './realClient.ts'
import { newFolder, SAYSO, startSayso } from './servers.ts'

const ROUNDS = 100

const CLIENTS = [
  { id: 'claude-code', title: 'Claude Code', hooksFile: '.claude/settings.json' },
  { id: 'codex', title: 'Codex', hooksFile: '.codex/hooks.json' },
]

type Entry = { command: string; async?: boolean; asyncRewake?: boolean }
type Hooks = Record<string, { hooks: Entry[] }[]>
type Env = Record<string, string>

/** This Node, and a Node 20 if the PATH has one. */
function nodes(): { path: string; name: string }[] {
  const named = (path: string): { path: string; name: string } => {
    const { stdout } = spawnSync(path, ['--version'], { encoding: 'utf8' })
    return { path, name: `Node ${/\d+/.exec(stdout ?? '')?.[0]}` }
  }
  const others = (process.env.PATH ?? '').split(delimiter).map((folder) => named(join(folder, 'node')))
  const oldest = others.find(({ name }) => name === 'Node 20')
  if (!oldest) console.error('The PATH has no Node 20, so its rows are left out.')
  return [named(process.execPath), ...(oldest ? [oldest] : [])]
}

/** 10 MB of earlier calls, and then the one in hand. A hook of Codex's reads its folder from there. */
function codexTranscript(): string {
  const line = (payload: object): string => `${JSON.stringify({ type: 'response_item', payload })}\n`
  const call = (id: string): string =>
    line({
      type: 'function_call',
      name: 'exec_command',
      call_id: id,
      arguments: '{"cmd":"git status --short"}',
    })
  const ended =
    call('earlier') + line({ type: 'function_call_output', call_id: 'earlier', output: 'x'.repeat(2000) })
  const path = join(newFolder(), 'transcript.jsonl')
  writeFileSync(
    path,
    ended.repeat(5000) + line({ type: 'message', role: 'user', content: [] }) + call('call'),
  )
  return path
}

const CALL = {
  session_id: 'bench',
  cwd: realpathSync(newFolder()),
  tool_name: 'Bash',
  tool_input: { command: 'git status --short' },
  tool_use_id: 'call',
}

const entriesFor = (hooks: Hooks, event: string): Entry[] =>
  hooks[event]?.flatMap((group) => group.hooks) ?? []

/** A failure ends the run, so that no figure is the speed of an error. */
function run(program: string, args: string[], env: Env, input?: object): string {
  return execFileSync(program, args, { env, input: JSON.stringify(input), encoding: 'utf8' })
}

/** Runs each entry that the client waits for, as it does. */
function fire(hooks: Hooks, event: string, env: Env, fields: object = {}): string {
  const input = { ...CALL, hook_event_name: event, ...fields }
  const awaited = entriesFor(hooks, event).filter((entry) => !entry.async && !entry.asyncRewake)
  return awaited.map(({ command }) => run('/bin/sh', ['-c', command], env, input)).join('')
}

function requireAllow(reply: string): void {
  if (!reply.includes('"allow"')) throw new Error('The rule did not answer the hook.')
}

/** The resident memory of all that a client keeps running once its turn has ended. */
async function idleMegabytes(hooks: Hooks, env: Env, wake: () => Promise<unknown>): Promise<number> {
  const stop = { last_assistant_message: 'Done.' }
  fire(hooks, 'Stop', env, stop)
  const line = entriesFor(hooks, 'Stop').find(({ asyncRewake }) => asyncRewake)?.command ?? ''
  const waiting = spawn('/bin/sh', ['-c', line], { env, detached: true })
  const ended = once(waiting, 'exit')
  waiting.stdin.end(JSON.stringify({ ...CALL, hook_event_name: 'Stop', ...stop }))
  await pause(3000)
  const processes = execFileSync('ps', ['-A', '-o', 'pgid=,rss='], { encoding: 'utf8' }).split('\n')
  const kilobytes = processes
    .map((row) => row.trim().split(/\s+/).map(Number))
    .reduce((sum, [group, size = 0]) => sum + (group === waiting.pid ? size : 0), 0)
  await wake()
  if ((await ended)[0] !== 2) throw new Error('A message did not wake the idle agent.')
  return kilobytes / 1024
}

async function figuresUnder(node: { path: string; name: string }): Promise<Figure[]> {
  const home = newFolder()
  const rules = { allow: ['Bash(git status:*)'], deny: ['Bash(rm -rf:*)'] }
  writeFileSync(join(home, 'config.json'), JSON.stringify({ rules }))
  writeFileSync(join(home, 'empty.cjs'), '')
  // With nothing on the PATH, setup starts none of this machine's own clients.
  const env = { HOME: newFolder(), PATH: newFolder(), SAYSO_HOME: home, SAYSO_SESSION: 'bench' }
  const host = await startSayso(home)
  const figures: Figure[] = []

  async function compare(what: string, ours: () => unknown, must: number, aim?: number): Promise<void> {
    const floor = (): unknown => run(node.path, [join(home, 'empty.cjs')], env)
    const times = await inTurns(ROUNDS, { ours, floor }, timed)
    figures.push({ what: `${what}, ${node.name}`, unit: 'ms', ...medians(times), must, aim })
  }

  for (const { id, title, hooksFile } of CLIENTS) {
    run(node.path, [SAYSO, 'setup', id, '--yes', '--json'], env)
    const hooks: Hooks = JSON.parse(readFileSync(join(env.HOME, hooksFile), 'utf8')).hooks
    const more = id === 'codex' ? { transcript_path: codexTranscript() } : {}
    const toolCall = (): void => {
      fire(hooks, 'PreToolUse', env, more)
      fire(hooks, 'PostToolUse', env, { ...more, tool_response: ' M README.md\n'.repeat(150) })
    }
    await compare(`${title}: the hooks around one tool call`, toolCall, 1, 0.2)
    const prompt = (): void => requireAllow(fire(hooks, 'PermissionRequest', env, more))
    await compare(`${title}: a prompt that a rule answers`, prompt, 0.6)
    if (!entriesFor(hooks, 'Stop').some(({ asyncRewake }) => asyncRewake)) continue
    const ours = await idleMegabytes(hooks, env, () =>
      host.person('message', { session: 'bench', text: 'Go on' }),
    )
    figures.push({ what: `${title}: idle, beyond its MCP server, ${node.name}`, unit: 'MB', ours, must: 15 })
  }

  // A conversation's first hook is the one whose compiled code is kept.
  run(node.path, [SAYSO, 'hook', 'claude-code'], env, { ...CALL, hook_event_name: 'SessionStart' })
  const permission = { ...CALL, hook_event_name: 'PermissionRequest' }
  const inNode = (): void => requireAllow(run(node.path, [SAYSO, 'hook', 'claude-code'], env, permission))
  if (node.path === process.execPath)
    await compare('A hook that a rule answers, whole process', inNode, 1.5, 1.2)
  await host.stop()
  return figures
}

export async function hookFigures(): Promise<Figure[]> {
  const figures: Figure[] = []
  for (const node of nodes()) figures.push(...(await figuresUnder(node)))
  return [...figures, ...(await realClientFigures())]
}
