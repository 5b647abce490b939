import type { Surroundings } from '../../platform/surroundings'
import { type AgentClient, agentClient } from '../../sdk/connection/agentClient'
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

export const ownProcess = (env: NodeJS.ProcessEnv = process.env): Runner => ({
  env,
  ppid: process.ppid,
  connect: (as) => agentClient({ ...as, env, autostart: false, leavesFrozenHost: true }),
  needOwnProcess() {},
})
