// The part of OpenCode's plugin interface that this plugin uses.
import type { Fields } from '../../../../shared/json'
import type { Request } from '../messages'

type Route = { url: string; body?: object; query?: object }

export interface PluginInput {
  directory: string
  worktree: string
  /** Its terminal UI listens on no port, and the client's typed methods lack the routes for a reply. */
  client: { _client: Record<'get' | 'post', (route: Route) => Promise<{ data?: unknown; error?: unknown }>> }
}

export interface SessionInfo {
  parentID?: string
  title?: string
  agent?: string
}

export interface Message {
  id: string
  role: 'user' | 'assistant'
  agent?: string
  model?: { providerID: string; modelID: string; variant?: string }
  summary?: unknown
  time: { created: number; completed?: number }
}

type TextPart = { type: 'text'; text: string; synthetic?: boolean; ignored?: boolean }
export type ToolPart = {
  type: 'tool'
  tool: string
  callID: string
  state: { status: string; input?: Fields; error?: string; metadata?: { exit?: number | null } }
}
export type Part = { id: string; sessionID: string; messageID: string } & (
  | TextPart
  | ToolPart
  | { type: 'file' }
)

export type Failure = { name: string; data?: { message?: string } }

type Of<Type, Properties> = { type: Type; properties: Properties & { sessionID?: string } }
export type Event =
  | Of<'session.created' | 'session.updated' | 'session.deleted', { info: SessionInfo }>
  | Of<'session.status', { status: { type: 'busy' | 'retry' | 'idle' } }>
  | Of<'session.error', { error?: Failure }>
  | Of<'message.updated', { info: Message }>
  | Of<'message.part.updated', { part: Part }>
  | Of<'message.part.delta', { partID: string; delta: string }>
  | Of<'permission.asked' | 'question.asked', Request>
  | Of<'permission.replied' | 'question.replied' | 'question.rejected', { requestID: string }>

/** An MCP tool's result has `content`, and any other's `output`. */
export type ToolResult = { output?: string; content?: object[] }

export type Permissions = string | Fields

export interface Config {
  shell?: string
  mcp?: Fields
  permission?: Permissions
  agent?: Record<string, { permission?: Permissions } | undefined>
}
