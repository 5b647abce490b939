// What each of the demo's clients sends to its hook and writes in its transcript, as far as the scripts need it.
import type { Fields } from '../../../shared/json'

interface Call {
  id: string
  tool: string
  input: Fields
}

export type Moment =
  { type: 'prompted' | 'stopped'; text: string } | { type: 'permission' | 'ran'; call: Call }

export type Step =
  | { type: 'prompt' | 'said'; text: string }
  | { type: 'call'; call: Call }
  | { type: 'result'; id: string; ok: boolean }

export interface Conversation {
  id: string
  cwd: string
  transcript: string
}

export interface Dialect {
  /** The client's id, as in `sayso hook ID`. */
  id: string
  shellTool: string
  event(moment: Moment, conversation: Conversation): Fields
  line?(step: Step): Fields
}

/** Claude Code, Codex and Gemini CLI send the same fields, under their own names for the events. */
const commonEvent =
  (names: Partial<Record<Moment['type'], string>>): Dialect['event'] =>
  (moment, { id, cwd, transcript }) => ({
    hook_event_name: names[moment.type],
    session_id: id,
    cwd,
    transcript_path: transcript,
    ...('call' in moment
      ? { tool_name: moment.call.tool, tool_input: moment.call.input }
      : { prompt: moment.text, prompt_response: moment.text, last_assistant_message: moment.text }),
  })

const COMMON_NAMES = {
  prompted: 'UserPromptSubmit',
  permission: 'PermissionRequest',
  ran: 'PostToolUse',
  stopped: 'Stop',
}

function claudeBlock(step: Step): Fields {
  if (step.type === 'result') return { type: 'tool_result', tool_use_id: step.id, is_error: !step.ok }
  if (step.type !== 'call') return { type: 'text', text: step.text }
  return { type: 'tool_use', id: step.call.id, name: step.call.tool, input: step.call.input }
}

export const claudeCode: Dialect = {
  id: 'claude-code',
  shellTool: 'Bash',
  event: commonEvent(COMMON_NAMES),
  line: (step) => ({
    type: step.type === 'said' || step.type === 'call' ? 'assistant' : 'user',
    message: { content: [claudeBlock(step)] },
  }),
}

function codexItem(step: Step): Fields {
  if (step.type === 'result') return { call_id: step.id, output: `Exit code: ${step.ok ? 0 : 1}` }
  if (step.type === 'call') return { call_id: step.call.id, name: 'shell', input: step.call.input }
  return { type: 'message', role: step.type === 'said' ? 'assistant' : 'user', content: step.text }
}

export const codex: Dialect = {
  id: 'codex',
  shellTool: 'Bash',
  event: commonEvent(COMMON_NAMES),
  line: (step) => ({ type: 'response_item', payload: codexItem(step) }),
}

export const gemini: Dialect = {
  id: 'gemini',
  shellTool: 'run_shell_command',
  event: commonEvent({ prompted: 'BeforeAgent', ran: 'AfterTool', stopped: 'AfterAgent' }),
}

export const opencode: Dialect = {
  id: 'opencode',
  shellTool: 'bash',
  event: ({ type, ...rest }, { id, cwd }) => ({
    event: type,
    ...rest,
    conversation: id,
    directory: cwd,
    worktree: cwd,
  }),
}
