import type {
  ClientRules,
  Connection,
  clientPersonOperations,
  SetupReport,
} from '../../../shared/contract/clients'
import { SaysoError } from '../../../shared/contract/errors'
import { isDemoFolder } from '../../platform/demoFolder'
import { localFolder } from '../agents/sessions'
import type { Agents } from '../agents/startAgents'
import type { Perform, PersonHandlers } from '../core/caller'
import type { Core } from '../core/core'
import type { Part } from '../core/perform'
import type { HookStops } from '../stops/hookStops'
import { hookHandlers } from './handlers'
import { HookCards } from './hookCards'

type Uses = Pick<Core, 'readToolCall' | 'store' | 'clock' | 'write' | 'feed' | 'waiting' | 'isAttended'>

/** What reads and writes the clients' settings on this machine. It is loaded when first needed. */
interface Setup {
  clients: { id: string; title: string; hasRules: boolean }[]
  connections(home: string): Promise<Connection[]>
  rules(client: string, project?: string): Promise<ClientRules>
  plan(client: string, home: string, remove: boolean, ask: boolean): Promise<SetupReport & { apply(): void }>
}

function setupHandlers(
  core: Uses,
  home: string,
  loadSetup: () => Promise<Setup>,
): PersonHandlers<keyof typeof clientPersonOperations> {
  return {
    knownClients: async () => ({ ok: true, clients: (await loadSetup()).clients }),

    clients: async () => ({ ok: true, connections: await (await loadSetup()).connections(home) }),

    async clientRules({ client, session }) {
      const project = session === undefined ? undefined : localFolder(core.store, session)
      if (session !== undefined && !project)
        throw new SaysoError(
          'ERR_NOT_FOUND',
          `"${session}" has no folder on this machine.`,
          `Run \`sayso rules import ${client} --project\` in its folder.`,
        )
      return { ok: true, ...(await (await loadSetup()).rules(client, project)) }
    },

    async setupClient({ client, remove, dryRun, ask }, { name, via }) {
      if (isDemoFolder(home))
        throw new SaysoError(
          'ERR_FORBIDDEN',
          'The demo connects no real agent.',
          `End the demo, and run \`sayso setup ${client}\`.`,
        )
      const { apply, ...report } = await (await loadSetup()).plan(client, home, remove, ask)
      if (!dryRun) {
        apply()
        await core.write((tx) => {
          tx.audit(remove ? 'client.disconnected' : 'client.connected', { client, by: name, via })
          tx.announce({ type: 'topic', topic: 'clients' })
        })
      }
      return { ok: true, ...report }
    },
  }
}

export function startHooks(
  core: Uses,
  home: string,
  perform: Perform,
  { presence, learnFromHooks }: Agents,
  stops: HookStops,
  loadSetup: () => Promise<Setup>,
): Part {
  const cards = new HookCards(core)
  return {
    agent: learnFromHooks(hookHandlers(core, home, perform, cards, presence, stops)),
    person: setupHandlers(core, home, loadSetup),
    stop: () => cards.stop(),
  }
}
