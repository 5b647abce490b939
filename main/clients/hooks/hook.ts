import type { HookCall } from '../../../shared/contract/clients'
import { SECOND } from '../../../shared/duration'
import type { Fields } from '../../../shared/json'
import { isRunning } from '../../platform/isRunning'
import type { AgentClient, CallOptions } from '../../sdk/connection/agentClient'
import { HostStuck } from '../../sdk/connection/findHost'
import { givenName, settleGivenName } from '../../sdk/givenName'
import { hashOf, RunNames } from '../../sdk/runName'
import type { ClientAdapter, ClientEvent, ToolUse, Verdict } from '../adapter'
import { leavingNotes } from './leaveNotes'
import type { Runner } from './runner'
import { write } from './stdio'

/** One run of a hook. */
export interface Hook {
  client: ClientAdapter
  /** What the client sent. Only its adapter can read it. */
  fields: Fields
  cwd: string
  /** A subagent shares its parent's conversation, but must not take the messages meant for it. */
  subagent: boolean
  subagentId?: string
  runner: Runner
  host: AgentClient
}

export interface Answer {
  verdict?: Verdict
  /** Acknowledged once the reply is written out. */
  delivers?: { receipt?: string }[]
  /** The yes that the reply carries. */
  spent?: { id: string }
  /** Any other outcome of this call's own card, acknowledged in place of `delivers`. With `partly`, the inbox repeats it. */
  refusal?: { receipt?: string; partly?: boolean }
}

/** The client's process, if it names one that can be seen from here. */
export function clientPid({ variables }: ClientAdapter, env: NodeJS.ProcessEnv): number | undefined {
  const pid = Number(env[variables.pid ?? ''])
  return pid > 0 && isRunning(pid) ? pid : undefined
}

export function hookCallOf(
  { client, subagent, runner }: Hook,
  { id, tool, family, essence }: ToolUse,
): HookCall {
  const likeness = String(hashOf(JSON.stringify([family ?? tool, essence])))
  return { id: id?.slice(-200), likeness, subagent, clientPid: clientPid(client, runner.env) }
}

/** Enough for the desktop app to take over from another host, without keeping a prompt from the terminal long. */
const PATIENCE_MS = 3 * SECOND
/** An idle agent loses nothing by waiting out an update of Sayso. */
const IDLE_PATIENCE_MS = 120 * SECOND

const WAITS: Record<string, CallOptions> = {
  wait: { patienceMs: PATIENCE_MS },
  hookWake: { patienceMs: IDLE_PATIENCE_MS, unwatched: true },
}

function agentName(client: ClientAdapter, { env, ppid }: Runner, cwd: string, event?: ClientEvent): string {
  if (!event?.conversation) return client.id
  const run = { client, id: event.conversation }
  const names = new RunNames(cwd, env, ppid)
  if (event.type === 'started') names.forgetOld()
  if (!['started', 'prompted', 'cleared', 'ended'].includes(event.type)) return names.of(run)
  return names.enter(run, event.type === 'started' && event.after === 'clear')
}

/** A hook's way to the host. It starts none, and only a wait for the person may take long. */
export function hostFor(
  client: ClientAdapter,
  runner: Runner,
  cwd: string,
  event?: ClientEvent,
): AgentClient {
  const run = event?.conversation ? { client, id: event.conversation } : undefined
  if (run) settleGivenName(run, runner, event?.type === 'started')
  const agent = givenName(run, runner.env) ?? agentName(client, runner, cwd, event)
  const host = leavingNotes(runner.connect({ agent, run, cwd }), run, runner)
  return {
    ...host,
    call: (name, input, { signal } = {}) =>
      host.call(name, input, { signal, ...(WAITS[name] ?? { patienceMs: 0 }) }).catch(sayIfStuck),
  }
}

/** A closed Sayso is no fault, and passes in silence. One that runs and cannot be used needs the person. */
async function sayIfStuck(fault: unknown): Promise<never> {
  if (fault instanceof HostStuck) await write('stderr', `Sayso: ${fault.message} ${fault.next}\n`)
  throw fault
}
