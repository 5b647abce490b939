import { agentClient } from '../../sdk/connection/agentClient'
import { serveInbox } from './agentSteps'
import { CAST } from './cast'
import { playTerminal, TERMINALS } from './terminals'

/** One of the demo's agents, in a process of its own. */
async function perform(name: string): Promise<void> {
  const terminal = TERMINALS[name]
  if (terminal) return playTerminal(name, terminal)
  const role = CAST[name]
  if (!role) throw new Error(`The demo has no agent "${name}".`)
  const client = agentClient({ agent: name, autostart: false })
  await role.play(client, role.background)
  await serveInbox(client, role.background)
}

// It ends with the demo, however that ends.
for (const event of ['disconnect', 'SIGTERM']) process.once(event, () => process.exit(0))
perform(process.argv[2] ?? '')
