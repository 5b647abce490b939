import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

export const SAYSO = resolve(import.meta.dirname, '../../out/main/sayso.cjs')
const RELAY = existsSync('/usr/bin/perl') ? ['/usr/bin/perl', join(SAYSO, '../relay.pl')] : []
/** The tests start Sayso thousands of times, and a third of each start would be compiling it. */
const COMPILE_CACHE = resolve(import.meta.dirname, '../../node_modules/.cache/compiled')
export const PERSON_TOKEN = 'the-owner-of-this-test'

type Env = Record<string, string | undefined>

interface Finished {
  code: number | null
  signal: string | null
  stdout: string
  stderr: string
  /** stdout parsed, when it is JSON. */
  json: any
}

/** A running `sayso` process. Awaiting it waits for its end. */
export interface Running extends Promise<Finished> {
  child: ChildProcess
  /** Resolves once stdout or stderr matches. */
  printed(pattern: RegExp): Promise<RegExpExecArray>
  /** The id of the card that it waits on. */
  cardId(): Promise<string>
}

interface RunOptions {
  env?: Env
  cwd?: string
  stdin?: string | Buffer
  /** With the owner's credential. */
  person?: boolean
  /** Another Node than the one that runs the tests. */
  node?: string
  /** Through the relay, as the launcher starts a hook. */
  relayed?: boolean
}

export function watch(child: ChildProcess): Running {
  const text = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]!.setEncoding('utf8').on('data', (chunk) => {
      text[name] += chunk
      child.emit('printed')
    })
  }
  const finished = once(child, 'close').then(([code, signal]) => {
    let json: unknown
    try {
      json = JSON.parse(text.stdout)
    } catch {}
    return { code, signal, ...text, json }
  })
  const printed = (pattern: RegExp) =>
    new Promise<RegExpExecArray>((found, failed) => {
      const look = () => {
        const match = pattern.exec(text.stdout) ?? pattern.exec(text.stderr)
        if (match) found(match)
      }
      child.on('printed', look)
      look()
      finished.then(() =>
        failed(new Error(`It ended without printing ${pattern}:\n${text.stdout}${text.stderr}`)),
      )
    })
  return Object.assign(finished, { child, printed, cardId: async () => (await printed(/\(id (\w+)\)/))[1]! })
}

/** A data folder, a home and a project folder of their own, with no host yet. Nothing of the machine's leaks in. */
export function testFolders(extraEnv: Env = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sayso-test-')))
  const home = join(root, 'data')
  const cwd = join(root, 'project')
  for (const folder of [cwd, join(root, 'user')]) mkdirSync(folder)
  const env: Env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: join(root, 'user'),
    SAYSO_HOME: home,
    SAYSO_AUTOSTART: '0',
    NODE_COMPILE_CACHE: COMPILE_CACHE,
    ...extraEnv,
  }
  const running = new Set<Running>()

  function cli(args: string[], options: RunOptions = {}): Running {
    const [program, ...words] = [...(options.relayed ? RELAY : []), options.node ?? process.execPath, SAYSO]
    const child = spawn(program!, [...words, ...args], {
      cwd: options.cwd ?? cwd,
      env: { ...env, ...(options.person && { SAYSO_PERSON_TOKEN: PERSON_TOKEN }), ...options.env },
    })
    child.stdin.on('error', () => {}).end(options.stdin)
    const run = watch(child)
    running.add(run)
    run.then(() => running.delete(run))
    return run
  }

  const hostFile = () => JSON.parse(readFileSync(join(home, 'host.json'), 'utf8'))

  /** Any operation over HTTP. It resolves to the JSON, a refusal too. */
  async function post(operation: string, body: object, token: string, signal?: AbortSignal): Promise<any> {
    const response = await fetch(`${hostFile().url}/v1/${operation}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal,
    })
    return response.json()
  }

  return {
    root,
    home,
    /** The Session of this folder is "project". */
    cwd,
    env,
    cli,
    hostFile,
    post,
    agent: (operation: string, body: object = {}, signal?: AbortSignal) =>
      post(operation, { agent: 'agent', cwd, ...body }, hostFile().agentToken, signal),
    /** Ends every process that `cli` started, and removes the folders. */
    async stop() {
      await Promise.all(
        [...running].map((run) => {
          run.child.kill('SIGKILL')
          // A process that it started may still hold these open.
          run.child.stdout?.destroy()
          run.child.stderr?.destroy()
          return run
        }),
      )
      rmSync(root, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}

export type TestHost = Awaited<ReturnType<typeof startTestHost>>

/** A real `sayso serve` from the build. `before` may put files in the data folder first. */
export async function startTestHost(options: { env?: Env; before?(home: string): void } = {}) {
  const folders = testFolders()
  mkdirSync(folders.home)
  options.before?.(folders.home)
  let serving: Running
  let ready: { url: string; pid: number; link: string }

  async function start() {
    serving = folders.cli(['serve', '--json'], { person: true, env: options.env })
    const [line] = await serving.printed(/^\{.*\}(?=\n)/)
    ready = JSON.parse(line)
    if (!ready.url) throw new Error(`The host did not start: ${line}`)
  }
  async function kill(signal: NodeJS.Signals = 'SIGKILL') {
    if (serving.child.exitCode === null && serving.child.signalCode === null) process.kill(ready.pid, signal)
    return serving
  }
  await start()

  return {
    ...folders,
    get url() {
      return ready.url
    },
    get pid() {
      return ready.pid
    },
    /** The sign-in link that it printed. It works once. */
    get link() {
      return ready.link
    },
    person: (operation: string, body: object = {}) => folders.post(operation, body, PERSON_TOKEN),
    /** Resolves to what the host printed. */
    kill,
    async restart() {
      await kill()
      await start()
    },
  }
}
