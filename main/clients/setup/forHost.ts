import type { ClientRules, Connection } from '../../../shared/contract/clients'
import { clientNamed } from '../clientNamed'
import { CLIENTS } from '../list'
import { rulesToImport } from '../rules/rulesToImport'
import { connectionOf } from './connection'
import { type Plan, planSetup } from './plan'

export const clients: { id: string; title: string; hasRules: boolean }[] = CLIENTS.map(
  ({ id, title, loadRules }) => ({ id, title, hasRules: loadRules !== undefined }),
)

export const connections = (home: string): Promise<Connection[]> =>
  Promise.all(CLIENTS.map((client) => connectionOf({ client, home })))

export const rules = (id: string, project?: string): Promise<ClientRules> =>
  rulesToImport(clientNamed(id), project)

export const plan = (id: string, home: string, remove: boolean, ask?: boolean): Promise<Plan> =>
  planSetup({ client: clientNamed(id), home, ask }, remove)
