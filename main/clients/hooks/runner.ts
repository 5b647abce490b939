import { dataFolder } from '../../platform/dataFolder'
import type { Surroundings } from '../../platform/surroundings'
import { type AgentClient, agentClient } from '../../sdk/connection/agentClient'
import { noHost } from '../../sdk/connection/findHost'
import { Frozen, Unreachable } from '../../sdk/connection/unreachable'
import type { Run } from '../../sdk/runName'

/**
 * What runs a hook's code: the hook's own process, or the host in its place.
 * So that code takes the environment from here, and never from `process`.
 */
export interface Runner extends Surroundings {
  /** The editor that shows the client's prompts, if no terminal does. */
  editor?: string
  connect(as: { agent: string; run?: Run; cwd: string }): AgentClient
  /**
   * Comes before a wait for the person, and before anything that goes by `process`. In the host it throws,
   * and the hook starts over in Node, so all that it has done by then must be safe to repeat.
   */
  needOwnProcess(): void
}

/** The relay lost the host after handing it this hook. A second try could count twice. */
function lostHost(client: AgentClient, env: NodeJS.ProcessEnv): AgentClient {
  const isFrozen = env.SAYSO_HOOK_LOST_HOST === 'frozen'
  const cause = isFrozen ? new Frozen(true) : new Unreachable('the connection ended', true)
  return { ...client, call: () => Promise.reject(noHost(cause, dataFolder(env))) }
}

export const ownProcess = (env: NodeJS.ProcessEnv = process.env): Runner => ({
  env,
  ppid: process.ppid,
  connect(as) {
    const client = agentClient({ ...as, env, autostart: false, leavesFrozenHost: true })
    return env.SAYSO_HOOK_LOST_HOST ? lostHost(client, env) : client
  },
  needOwnProcess() {},
})
