import type { Fields } from './json'

/** One request to the host's `/mcp`: what its transport hands to the tools. */
export interface McpVisit {
  /** For a call that names none itself. */
  defaults: { agent?: string; session: string; clientName?: string }
  perform(operation: string, input: Fields, signal?: AbortSignal): Promise<object>
  onceWritten(confirm: () => Promise<void>): void
  confirmed(): Promise<void>
}
