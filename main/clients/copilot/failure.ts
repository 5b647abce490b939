import type { WatchedTurn } from '../../../shared/contract/clients'
import { fieldsOf, textOf } from '../../../shared/json'
import { shorten } from '../../../shared/text'
import { lastJsonLines } from '../../platform/jsonLines'
import type { Failure } from '../adapter'

const LOOK_BYTES = 256 * 1024

/** Its hook for errors fires for those that it retries too. A turn's `id` is the time at which it began. */
export function readFailure({ transcript, id }: WatchedTurn): Failure | undefined {
  for (const { type, data, agentId, timestamp } of lastJsonLines(transcript, LOOK_BYTES)) {
    if (Date.parse(String(timestamp)) < Number(id) || type === 'assistant.turn_start') return undefined
    if (type !== 'session.error' || agentId) continue
    const { errorCode, errorType, message } = fieldsOf(data)
    return { code: textOf(errorCode ?? errorType), message: shorten(textOf(message) ?? '', 4000) }
  }
}
