import { type Fields, listOf, textOf } from '../../../shared/json'
import { firstJsonLines, lastJsonLines } from '../../platform/jsonLines'
import type { Step, Transcript } from '../adapter'
import { isPrompt, messagesFromEnd, recordedUse, responseTo, wordsIn } from './messages'

const ENDED: unknown[] = ['success', 'error', 'cancelled']
/** A command that fails is still a `success`, and says so only in these words at the end of its output. */
const FAILED = /^(Exit Code: [1-9-]|Signal: \w).*\n(.*\n){0,3}<\/untrusted_context>/m

function* stepsFromEnd(fields: Fields): Generator<Step> {
  for (const entry of messagesFromEnd(fields)) {
    if (isPrompt(entry)) yield { type: 'prompt' }
    if (entry.type !== 'gemini') continue
    const message = String(entry.id)
    for (const call of listOf(entry.toolCalls).reverse()) {
      const id = String(call.id)
      const ok = call.status === 'success' && !FAILED.test(String(responseTo(call).output))
      if (ENDED.includes(call.status)) yield { type: 'result', id, ok }
      const { tool, input } = recordedUse(call, fields)
      yield { type: 'call', id, message, tool, input }
    }
    const text = wordsIn(entry)
    if (text) yield { type: 'text', text, message }
  }
}

export function transcriptOf(fields: Fields): Transcript {
  const path = textOf(fields.transcript_path) ?? ''
  return {
    stepsFromEnd: () => stepsFromEnd(fields),
    firstPrompt() {
      for (const entry of firstJsonLines(path)) if (isPrompt(entry)) return wordsIn(entry)
      return undefined
    },
    title() {
      for (const { $set } of lastJsonLines(path))
        if (Object($set).summary) return textOf(Object($set).summary)
      return undefined
    },
  }
}
