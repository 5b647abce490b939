// What the plugin and `sayso hook opencode` say to each other. An installed plugin outlives an update of Sayso.
import type { Fields } from '../../../shared/json'

/** The plugin sets these: for the commands of a conversation, and for a run that nobody sits at. */
export const CONVERSATION_VARIABLE = 'SAYSO_OPENCODE_SESSION'
export const UNATTENDED_VARIABLE = 'SAYSO_OPENCODE_RUN'

/** What setup writes above the plugin's code. */
export interface PluginSettings {
  /** Two lines for a shell. */
  hook: string
  wake: string
  mcp: string[]
  /** The person has chosen to be asked before commands and edits. */
  asks: boolean
}

export interface Call {
  id: string
  tool: string
  args: Fields
  /** The MCP servers whose name the tool's begins with. */
  servers?: string[]
}

/** The properties of OpenCode's `permission.asked` or `question.asked`. */
export interface Request {
  id: string
  tool?: { callID: string }
  permission?: string
  patterns?: string[]
  metadata?: Fields
  questions?: Fields[]
}

export type Entry =
  | { type: 'prompt' }
  | { type: 'text'; message: string; text: string }
  | ({ type: 'call'; message: string; ok?: boolean } & Call)

interface History {
  task?: string
  title?: string
  entries: Entry[]
}

export type Happening =
  | { event: 'started' | 'interrupted' | 'subagentEnded' | 'ended' }
  | { event: 'prompted' | 'stopped' | 'failed'; text?: string; errorCode?: string }
  | { event: 'beforeTool' | 'ran'; call: Call }
  | { event: 'asked' | 'promptAnswered' | 'promptDropped'; call?: Call; request: Request }

export interface Place {
  directory: string
  worktree: string
  /** What its `bash` tool runs, if the person chose that. */
  shell?: string
}

export type Report = Happening &
  Place & { conversation: string; subagent?: { id: string; kind?: string }; history?: History }

export interface Said {
  allow?: true
  /** The call's arguments, as the person edited them. */
  args?: Fields
  /** Why not, for the model. */
  refuse?: string
  answers?: unknown[][]
  /** Words for the model, which it gets at the next chance. */
  tell?: string
}
