import type { Surroundings } from '../../platform/surroundings'
import { type AgentClient, agentClient } from '../../sdk/connection/agentClient'
import type { Run } from '../../sdk/runName'

/**
 * What runs a hook's code: the hook's own process, or the host in its place.
 * So that code takes the environment from here, and never from `process`.
 */
export interface Runner extends Surroundings {
  connect(as: { agent: string; run?: Run; cwd: string }): AgentClient
  /**
   * Comes before a wait for the person, and before anything that goes by `process`. In the host it throws,
   * and the hook starts over in Node, so all that it has done by then must be safe to repeat.
   */
  needOwnProcess(): void
}

export const ownProcess = (): Runner => ({
  env: process.env,
  ppid: process.ppid,
  connect: (as) => agentClient({ ...as, autostart: false, leavesFrozenHost: true }),
  needOwnProcess() {},
})
