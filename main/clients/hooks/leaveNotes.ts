import type { AgentInput } from '../../../shared/contract'
import { SaysoError } from '../../../shared/contract/errors'
import { DAY } from '../../../shared/duration'
import { dataFolder } from '../../platform/dataFolder'
import { forgetMissed, forgetMissedBefore, noteMissed } from '../../platform/missedEvents'
import type { Surroundings } from '../../platform/surroundings'
import type { AgentClient } from '../../sdk/connection/agentClient'
import { HostStuck } from '../../sdk/connection/findHost'
import { hashOf, type Run } from '../../sdk/runName'
import { terminalOf } from '../../sdk/terminal'

type HookEvent = AgentInput<'hookEvent'>

/** After one of these, nothing that came before it still waits. */
const FRESH_STARTS: HookEvent['event'][] = ['started', 'prompted', 'cleared', 'ended']
const KEPT_MS = 7 * DAY

/** A stuck host may yet read what it was sent, so only a closed one has missed it for sure. */
export const isClosed = (fault: unknown): boolean =>
  fault instanceof SaysoError && fault.code === 'ERR_NO_HOST' && !(fault instanceof HostStuck)

/** Makes `host` leave a note of each event that finds Sayso closed, for the host that starts next. */
export function leavingNotes(host: AgentClient, run: Run | undefined, around: Surroundings): AgentClient {
  // A note is taken as the word of this machine's own agents, and one with a token is somebody else.
  if (!run || around.env.SAYSO_TOKEN) return host
  const { identity } = host
  const home = dataFolder(around.env)
  const key = `${hashOf(identity.agent)}-${hashOf(identity.session ?? identity.root)}.jsonl`

  function note(missed: HookEvent): void {
    if (missed.event === 'started') forgetMissedBefore(home, Date.now() - KEPT_MS)
    if (FRESH_STARTS.includes(missed.event) && !missed.subagentId) forgetMissed(home, key)
    noteMissed(home, key, { ...identity, terminal: terminalOf(run, identity.cwd, around), ...missed })
  }

  return {
    ...host,
    async call(name, input, options) {
      if (name !== 'hookEvent' && name !== 'hookGate') return host.call(name, input, options)
      try {
        const result = await host.call(name, input, options)
        // The host now knows something newer.
        forgetMissed(home, key)
        return result
      } catch (fault) {
        if (!isClosed(fault)) throw fault
        const { mode, subagentId } = input as AgentInput<'hookGate'>
        if (name === 'hookEvent') note(input as HookEvent)
        // Of a call that begins, all that matters later is that its agent was at work.
        else if (mode === 'enforce') note({ event: 'ran', subagentId })
        throw fault
      }
    },
  }
}
