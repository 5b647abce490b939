import type { PermissionOptionKind, RequestPermissionResponse } from '@agentclientprotocol/sdk'
import { type Fields, fieldsOf, listOf, textOf } from '../../../shared/json'
import { paragraphs } from '../../../shared/text'
import type { ClientAdapter, ClientEvent, Reading, Reply, ToolUse } from '../adapter'
import { REQUEST_CANCELLED, rpc } from './jsonRpc'
import { commandLine, readCall, shellCall } from './readCall'
import { acpTools } from './tools'

/** One message of the protocol, with what the proxy knows of its session. This is what the adapter reads. */
export type Heard = {
  message: Fields
  sessionId: string
  cwd: string
  /** The call that a permission request is about, with all that the updates told of it. */
  call?: Fields
  /** The same call as the agent's own adapter reads it. */
  reading?: Reading
  /** The last message of the turn that is ending. */
  said?: string
}

export const PROXY_VARIABLE = 'SAYSO_ACP_PID'
export const PERMISSION = 'session/request_permission'
export const PROMPT = 'session/prompt'
/** With these an agent has the editor do the work, whether or not it asked first. */
export const ERRANDS: unknown[] = ['fs/read_text_file', 'fs/write_text_file', 'terminal/create']

const FAILURES: Record<string, string> = {
  max_tokens: 'it reached its max output',
  max_turn_requests: 'it made as many requests as one turn may',
  refusal: 'the model refused to go on',
}

/** The call in a permission request. Version 2 has a subject, or only a title. */
export function askedCall({ toolCall, subject, title }: Fields): Fields {
  const { type, toolCall: named, toolCallId, command, cwd } = fieldsOf(subject)
  if (type === 'command') return { toolCallId, title, kind: 'execute', rawInput: { command, cwd } }
  return { ...(title !== undefined && { title }), ...fieldsOf(toolCall ?? named) }
}

export const optionsOf = ({ params }: Fields, kind: PermissionOptionKind): string[] =>
  listOf(fieldsOf(params).options).flatMap((option) =>
    option.kind === kind && typeof option.optionId === 'string' ? option.optionId : [],
  )

/** Of several, each would mean something else, and the person has not picked. */
export const canBeApproved = (request: Fields): boolean => optionsOf(request, 'allow_once').length === 1

/** With no option it says that the request was cancelled, which no agent takes for a yes. */
export function permissionAnswer({ id }: Fields, optionId?: string): Fields {
  const result: RequestPermissionResponse = {
    outcome: optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId },
  }
  return rpc({ id, result })
}

export const textIn = (blocks: unknown): string =>
  listOf([blocks].flat())
    .map(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : ''))
    .join('')

function errand({ message: { method, params }, cwd }: Heard): Reading {
  const { path, content, command, args, cwd: folder } = fieldsOf(params)
  if (method === 'fs/read_text_file') return { tool: 'Read', input: { file_path: path } }
  if (method === 'fs/write_text_file') return { tool: 'Write', input: { file_path: path, content } }
  return shellCall(commandLine(command, args) ?? '', folder, cwd)
}

function askedUse({ message, cwd, call = askedCall(fieldsOf(message.params)), reading }: Heard): ToolUse {
  const read = reading ?? readCall(call, cwd)
  const reason = paragraphs(read.reason, textOf(fieldsOf(message.params).description)) || undefined
  return { ...read, reason, id: textOf(call.toolCallId), essence: [message.id, call.toolCallId] }
}

/** Version 1 ends a turn by answering its prompt, and version 2 by an update. */
function turnEnd({
  message,
  said,
}: Heard): Pick<ClientEvent, 'type'> & { text?: string; errorCode?: string } {
  const { stopReason, error = message.error } = fieldsOf(message.result ?? fieldsOf(message.params).update)
  const { code, message: words, data } = fieldsOf(error)
  if (stopReason === 'cancelled' || code === REQUEST_CANCELLED) return { type: 'interrupted' }
  if (error || stopReason === 'error') {
    const details = textOf(data) ?? textOf(fieldsOf(data).details) ?? textOf(fieldsOf(data).message)
    return { type: 'failed', text: paragraphs(textOf(words), details) || undefined }
  }
  const failure = FAILURES[String(stopReason)]
  return failure ? { type: 'failed', text: failure } : { type: 'stopped', text: said }
}

function readEvent(fields: Fields): ClientEvent | undefined {
  const heard = fields as Heard
  const { message, sessionId: conversation, cwd } = heard
  const from = { conversation, cwd, subagent: false }
  const params = fieldsOf(message.params)
  if (message.method === PERMISSION) return { ...from, type: 'permission', call: askedUse(heard) }
  if (ERRANDS.includes(message.method))
    return {
      ...from,
      type: 'beforeTool',
      call: { ...errand(heard), alwaysAsk: undefined, essence: message.id },
    }
  if (message.method === PROMPT)
    return { ...from, type: 'prompted', text: textOf(textIn(params.prompt))?.trim() }
  const isOver = message.method === undefined || fieldsOf(params.update).state === 'idle'
  return isOver ? ({ ...from, ...turnEnd(heard) } as ClientEvent) : undefined
}

/** The message for the agent. An errand that may go ahead needs none: it goes on to the editor. */
const reply: ClientAdapter['reply'] = (verdict, to, fields): Reply => {
  const { message = {}, sessionId } = fields as Partial<Heard>
  if (verdict.type === 'allow')
    return canBeApproved(message)
      ? { stdout: permissionAnswer(message, optionsOf(message, 'allow_once')[0]) }
      : {}
  if (verdict.type === 'answer') return {}
  if (verdict.type !== 'deny')
    return {
      stdout: rpc({ method: PROMPT, params: { sessionId, prompt: [{ type: 'text', text: verdict.text }] } }),
    }
  if (to === 'permission') return { stdout: permissionAnswer(message, optionsOf(message, 'reject_once')[0]) }
  return { stdout: rpc({ id: message.id ?? null, error: { code: -32603, message: verdict.text } }) }
}

/** Any agent that an editor runs through `sayso acp`. */
export const acp: ClientAdapter = {
  id: 'acp',
  title: 'Any ACP agent',
  program: { name: 'zed' },
  windowsShell: 'cmd',
  tools: acpTools,
  can: ['allow', 'showDialogMeanwhile', 'beWoken'],
  isProxy: true,
  variables: { conversation: [PROXY_VARIABLE], pid: PROXY_VARIABLE },
  readEvent,
  salvageCall: (text) =>
    ERRANDS.some((method) => text.includes(`"${method}"`)) ? { input: text } : undefined,
  reply,
  // An answer has no field for words, so they follow as the next prompt.
  cutsRefusal: () => true,
  loadSetup: () => import('./setup'),
}
