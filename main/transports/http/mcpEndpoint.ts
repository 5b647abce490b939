import { randomUUID } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler, type Server } from '@modelcontextprotocol/server'
import { SaysoError } from '../../../shared/contract/errors'
import { LIMITS } from '../../../shared/contract/limits'
import { type Fields, fieldsOf, textOf } from '../../../shared/json'
import type { McpVisit } from '../../../shared/mcpVisit'
import type { Perform } from '../../host/core/caller'
import type { OpenCall } from './openCalls'
import { readJson } from './requestBody'

export interface McpServed {
  perform: Perform
  loadMcp(): Promise<{ serverInHost(visit: McpVisit): Server }>
}

export type McpEndpoint = (request: IncomingMessage, call: OpenCall) => Promise<void>

// A client from before 2026 gives its name only in `initialize`, and then repeats the session id that it got.
// With the name inside that id, the host keeps nothing for a connection, and can restart under it.
const SESSION_HEADER = 'mcp-session-id'
const newSessionId = (clientName = ''): string =>
  `${randomUUID()}.${Buffer.from(clientName.slice(0, 100)).toString('base64url')}`
const clientNameIn = (sessionId = ''): string | undefined =>
  Buffer.from(sessionId.split('.')[1] ?? '', 'base64url').toString() || undefined

/** MCP over Streamable HTTP. Each request gets a server of its own, which acts as that request's caller. */
export function mcpEndpoint({ perform, loadMcp }: McpServed): McpEndpoint {
  const underWay = new Map<string, AbortController>()
  let confirming: Promise<unknown> = Promise.resolve()

  /** Such a client also cancels in a request of its own, and stops listening without hanging up. */
  function cancellation({ caller, response }: OpenCall, sessionId: unknown, message: Fields): AbortSignal {
    const keyOf = (id: unknown): string => JSON.stringify([caller.credential, sessionId, id])
    const controller = new AbortController()
    if (message.method === 'notifications/cancelled')
      underWay.get(keyOf(fieldsOf(message.params).requestId))?.abort()
    else if (sessionId && message.method === 'tools/call') {
      underWay.set(keyOf(message.id), controller)
      response.on('close', () => underWay.delete(keyOf(message.id)))
    }
    return controller.signal
  }

  return async (request, call) => {
    const { caller, response } = call
    const body = await readJson(request, LIMITS.requestBytes)
    const message = fieldsOf(body)
    const sessionId = textOf(request.headers[SESSION_HEADER])
    if (message.method === 'initialize')
      response.setHeader(
        SESSION_HEADER,
        newSessionId(textOf(fieldsOf(fieldsOf(message.params).clientInfo).name)),
      )
    const cancelled = cancellation(call, sessionId, message)
    const query = new URLSearchParams(request.url?.split('?')[1])

    const visit: McpVisit = {
      defaults: {
        agent: query.get('agent') || undefined,
        session: query.get('session') || (caller.role === 'agent' && caller.machine) || 'MCP',
        clientName: clientNameIn(sessionId),
      },
      perform: (operation, input, signal) =>
        perform(operation, input, caller, AbortSignal.any([call.signal, signal ?? call.signal])).finally(
          () => {
            // A caller that hung up hears nothing, so this reaches only one that was revoked.
            if (call.signal.aborted) throw revoked()
          },
        ),
      onceWritten: (confirm) =>
        response.once('finish', () => {
          if (!call.signal.aborted && !cancelled.aborted)
            confirming = Promise.all([confirming, confirm()]).then(() => {})
        }),
      confirmed: async () => void (await confirming),
    }

    const { serverInHost } = await loadMcp()
    const handler = createMcpHandler(() => serverInHost(visit))
    const serve = toNodeHandler({
      fetch: (sent, options) =>
        handler.fetch(new Request(sent, { signal: AbortSignal.any([sent.signal, cancelled]) }), options),
    })
    await serve(request, response, body)
  }
}

function revoked(): SaysoError {
  return new SaysoError('ERR_FORBIDDEN', 'This token was revoked.', "Ask the host's owner for a new one.")
}
