import type { Server } from '@modelcontextprotocol/server'
import { badInput } from '../../../shared/contract/errors'
import type { Fields } from '../../../shared/json'
import type { McpVisit } from '../../../shared/mcpVisit'
import type { Call } from './callTool'
import { toolServer } from './toolServer'
import { FILE_FIELDS, toolList, WITHOUT_FILES } from './tools'
import { limitFor, ownName } from './whoCalls'

const tools = toolList({ readsFiles: false })

/** This server runs in the host, where a caller's path would name the host's own file. */
async function refuseFiles(_tool: string, fields: Fields): Promise<Fields> {
  const field = FILE_FIELDS.find((name) => fields[name])
  if (field) throw badInput(`${field}: over HTTP, Sayso cannot reach your files.`, WITHOUT_FILES)
  return fields
}

/** The same tools as `sayso mcp`, calling the host that they run in. */
export function serverInHost({ defaults, perform, onceWritten, confirmed }: McpVisit): Server {
  return toolServer({
    tools,
    callFor({ agent, session = defaults.session, clientName = defaults.clientName, meta }) {
      const identity = { session, agent: agent ?? defaults.agent ?? ownName({ clientName, meta }) }
      const call = (operation: string, input: object, { signal }: { signal?: AbortSignal } = {}) =>
        perform(operation, { ...identity, ...input }, signal)
      const client = { call, leavesFrozenHost: false } as Call['client']
      return { client, limitMs: limitFor(clientName), withFiles: refuseFiles }
    },
    onceWritten: (_request, confirm) => onceWritten(confirm),
    confirmed,
  })
}
