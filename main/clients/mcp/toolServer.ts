import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { version } from '../../../package.json'
import { toFailure } from '../../../shared/contract/errors'
import { SECOND } from '../../../shared/duration'
import { type Fields, fieldsOf, textOf } from '../../../shared/json'
import { acknowledge } from '../../sdk/connection/outcomes'
import { asDeclared } from './arguments'
import { type Call, callTool } from './callTool'
import { INSTRUCTIONS } from './instructions'
import type { SaysoTool } from './tools'

/** What a call says of who makes it. */
export interface Asker {
  agent?: string
  session?: string
  /** From the MCP client's own `clientInfo`. */
  clientName?: string
  meta?: Fields
}

/** All that differs between stdio and HTTP. */
export interface Channel {
  tools: SaysoTool[]
  /** Asked for each call: one client can serve several conversations, and names the one that is calling. */
  callFor(asker: Asker): Pick<Call, 'client' | 'limitMs' | 'withFiles'>
  /** Runs `confirm` once the reply to this request is written out. A cancelled call's never is. */
  onceWritten(request: ServerContext['mcpReq'], confirm: () => Promise<void>): void
  /** The agent's next call must not overtake the receipt for what it is acting on. */
  confirmed(): Promise<void>
}

const PROGRESS_EVERY_MS = 10 * SECOND

/** Tells a client that asked for progress what its call waits for: at once, and then at intervals. */
function progressOf({ _meta, notify }: ServerContext['mcpReq']): {
  begin(message: string): void
  end(): void
} {
  const progressToken = _meta?.progressToken
  let timer: NodeJS.Timeout | undefined
  let progress = 0
  return {
    begin(message) {
      if (progressToken === undefined) return
      const tell = (): void => {
        const params = { progressToken, progress: ++progress, message }
        notify({ method: 'notifications/progress', params }).catch(() => {})
      }
      tell()
      timer = setInterval(tell, PROGRESS_EVERY_MS)
    },
    end: () => clearInterval(timer),
  }
}

const reply = (result: Fields, isError: boolean): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(result) }],
  structuredContent: result,
  isError,
})

/** Sayso's tools, for every revision of the protocol that the SDK serves. */
export function toolServer(channel: Channel): Server {
  // Not McpServer, which would refuse a list inside a string before it could be mended.
  const server = new Server(
    { name: 'sayso', title: 'Sayso', version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  )
  server.setRequestHandler('tools/list', () => ({ tools: channel.tools }))
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = channel.tools.find(({ name }) => name === params.name)
    if (!tool)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Sayso has no tool named ${params.name}.`)
    const progress = progressOf(mcpReq)
    try {
      const { agent, session, _meta, ...args } = asDeclared(
        params.arguments ?? {},
        tool.inputSchema,
      ) as Fields
      const call = channel.callFor({
        agent: textOf(agent),
        session: textOf(session),
        // Since 2026 a client names itself in each request, and before that once, when it connects.
        clientName: textOf(
          fieldsOf(fieldsOf(mcpReq.envelope)[CLIENT_INFO_META_KEY] ?? server.getClientVersion()).name,
        ),
        // A client's plugin can reach only the arguments.
        meta: { ...fieldsOf(_meta), ...mcpReq._meta },
      })
      await channel.confirmed()
      const { signal } = mcpReq
      const { result, given } = await callTool(tool.name, args, { ...call, signal, onWait: progress.begin })
      channel.onceWritten(mcpReq, () => acknowledge(call.client, ...given))
      return reply(result, result.success === false)
    } catch (cause) {
      return reply({ ...toFailure(cause) }, true)
    } finally {
      progress.end()
    }
  })
  return server
}
