import { CLIENTS } from '../clients/list'
import { sessionRoot } from '../platform/repository'
import { givenName } from './givenName'
import { type Run, RunNames } from './runName'

/** What an agent adds to every operation. */
export interface Identity {
  agent: string
  session?: string
  cwd: string
  root: string
}

export interface IdentityOptions {
  agent?: string
  session?: string
  cwd?: string
  env?: NodeJS.ProcessEnv
  /** Default: the one that the environment names. Some clients tell an MCP server only with each call. */
  run?: Run
}

/** Of the clients whose conversation the environment names, the one that runs inside the others. */
export function runIn(env: NodeJS.ProcessEnv): Run | undefined {
  const runs = CLIENTS.map((client) => {
    const { conversation, inside = '' } = client.variables
    const named = conversation.map((name) => env[name]).find(Boolean)
    return {
      client,
      id: named ?? (env[inside] ? new RunNames('.', env).conversationAbove(client) : undefined),
    }
  })
  const found = runs.filter((run): run is Run => run.id !== undefined)
  // A proxy is around any other, wherever it stands in the list.
  return found.findLast(({ client }) => !client.isProxy) ?? found[0]
}

/** The process id or project folder that the client which started this process put in its environment. */
export const clientVariable = (
  about: 'pid' | 'project',
  env: NodeJS.ProcessEnv = process.env,
): string | undefined => CLIENTS.map(({ variables }) => env[variables[about] ?? '']).findLast(Boolean)

export function identify({
  agent,
  session,
  cwd = process.cwd(),
  env = process.env,
  run = runIn(env),
}: IdentityOptions): Identity {
  return {
    agent: agent || givenName(run, env) || (run ? new RunNames(cwd, env).current(run) : 'agent'),
    session: session || env.SAYSO_SESSION || undefined,
    cwd,
    root: sessionRoot(cwd),
  }
}

/** Set by agents that have no adapter. */
const OTHER_AGENTS = ['AI_AGENT', 'CURSOR_AGENT']

export function isInsideAgentClient(env: NodeJS.ProcessEnv = process.env): boolean {
  const marks = [
    ...OTHER_AGENTS,
    ...CLIENTS.flatMap(({ variables }) => [variables.inside ?? [], variables.others ?? []].flat()),
  ]
  return runIn(env) !== undefined || marks.some((name) => env[name])
}
