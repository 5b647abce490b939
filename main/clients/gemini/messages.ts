import { isAbsolute } from 'node:path'
import { type Fields, fieldsOf, listOf, textOf } from '../../../shared/json'
import { lastJsonLines } from '../../platform/jsonLines'
import type { ToolUse } from '../adapter'
import { toolUseOf } from './calls'

/** The end of a turn is among the last few lines. */
const LOOK_BYTES = 512 * 1024
/** Gemini gives the model its surroundings and what hooks add as if the person had typed them. */
const NOT_TYPED = /^\s*<(session|hook)_context>/

/** The words of a message. One that only brings a tool's result has none. */
export function wordsIn({ content, displayContent = content }: Fields): string | undefined {
  if (typeof displayContent === 'string') return textOf(displayContent)
  const parts = listOf(displayContent).filter(({ thought }) => !thought)
  const texts = parts.flatMap(({ text }) => textOf(text) ?? []).filter((text) => !NOT_TYPED.test(text))
  return textOf(texts.join(''))
}

export const isPrompt = (message: Fields): boolean => message.type === 'user' && !!wordsIn(message)

/** A message is written again each time that it changes, and only its latest form is given. */
export function* messagesFromEnd({ transcript_path }: Fields, limitBytes?: number): Generator<Fields> {
  const path = textOf(transcript_path) ?? ''
  const seen = new Set<unknown>()
  for (const message of isAbsolute(path) ? lastJsonLines(path, limitBytes) : []) {
    if (message.id === undefined || seen.has(message.id)) continue
    seen.add(message.id)
    yield message
  }
}

/** A call of a message, under the name and in the shape that its hooks give it. */
export const recordedUse = ({ name, args }: Fields, { cwd }: Fields): ToolUse =>
  toolUseOf({ tool_name: textOf(name) ?? 'tool', tool_input: fieldsOf(args), cwd })

export const responseTo = ({ result }: Fields): Fields =>
  fieldsOf(fieldsOf(listOf(result)[0]?.functionResponse).response)

const wasDeclined = (call: Fields): boolean =>
  call.status === 'cancelled' && /User denied execution/.test(String(responseTo(call).error))

/** What no hook is told of the latest turn. */
export function latestTurn(fields: Fields): { failure?: string; lastWords?: string; declined: ToolUse[] } {
  const messages: Fields[] = []
  for (const message of messagesFromEnd(fields, LOOK_BYTES)) {
    if (isPrompt(message)) break
    if (message.type === 'gemini' || message.type === 'error') messages.push(message)
  }
  const [last = {}] = messages
  const declined = messages.flatMap(({ toolCalls }) => listOf(toolCalls)).filter(wasDeclined)
  return {
    [last.type === 'error' ? 'failure' : 'lastWords']: wordsIn(last)?.trim(),
    declined: declined.map((call) => recordedUse(call, fields)),
  }
}
