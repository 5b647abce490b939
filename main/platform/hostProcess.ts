import { type ChildProcess, spawn } from 'node:child_process'
import { closeSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { type Failure, messageOf, SaysoError } from '../../shared/contract/errors'
import { builtFile, nodeForHost } from './installation'

export interface HeadlessOptions {
  home: string
  kind: 'serve' | 'background'
  port?: number
  ownerToken?: string
}

export interface Ready {
  ready: true
  url: string
  pid: number
  /** Signs one browser in. A host that an agent started has none. */
  link?: string
}

/** A folder has one host. This is the refusal that a second one gets. */
export class FolderHasHost extends SaysoError {}

/** What a host process tells the process that started it. */
export type StartReport = Ready | (Failure & { folderHasHost: boolean })

/** Starts the host in a process of its own. Its options go over a pipe, so no token is in its environment. */
export function spawnHost(
  options: HeadlessOptions,
  env: NodeJS.ProcessEnv = process.env,
): { child: ChildProcess; ready: Promise<Ready> } {
  const { home, kind } = options
  const inBackground = kind === 'background'
  const log = inBackground ? openLog(home) : undefined
  const child = spawn(nodeForHost(), [builtFile('headless')], {
    cwd: inBackground ? home : undefined,
    env: environmentFor(options, env),
    detached: inBackground,
    windowsHide: true,
    stdio: ['ignore', 'ignore', log ?? 'inherit', 'ipc'],
  })
  if (log !== undefined) closeSync(log)

  const ready = new Promise<Ready>((resolve, reject) => {
    const died = (why: string): void => {
      const next = inBackground
        ? `See ${join(home, 'host.log')}, or run \`sayso serve\`.`
        : 'See its message above.'
      reject(new SaysoError('ERR_NO_HOST', `The host stopped before it was ready (${why}).`, next))
    }
    child.once('error', (cause) => died(cause.message))
    child.once('close', (code, signal) => died(signal ?? `exit ${code}`))
    child.once('message', (report: StartReport) => {
      if ('ready' in report) return resolve(report)
      const { code, message, next } = report.error
      reject(new (report.folderHasHost ? FolderHasHost : SaysoError)(code, message, next))
    })
    child.send(options, () => {})
  })
  return { child, ready }
}

/** A host that an agent starts outlives that agent, and must not take on its settings. */
function environmentFor({ home, kind }: HeadlessOptions, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean =>
    kind === 'background' ? !name.startsWith('SAYSO_') : name !== 'SAYSO_PERSON_TOKEN'
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name))),
    SAYSO_HOME: home,
  }
}

function openLog(home: string): number {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    return openSync(join(home, 'host.log'), 'a', 0o600)
  } catch (cause) {
    throw new SaysoError(
      'ERR_NO_HOST',
      `No host answers, and none can be started in ${home} (${messageOf(cause)}).`,
      "Ask the person to run `sayso`. Inside a sandbox, use Sayso's MCP tools instead.",
    )
  }
}
