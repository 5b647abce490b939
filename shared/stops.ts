import { promptPlace } from './approvalStatus'
import { type Card, originOf, replyWaits } from './cardKinds'
import type { Stop } from './contract/card'

/** The wording of stops, shared by the screens, the CLI and chat. */

type Place = { inEditor?: boolean }

export const stopTag = (stop: Stop, place?: Place): string =>
  ({ question: 'Question', error: 'Failed', terminal: `In ${promptPlace(place)}` })[stop]

/** The one option of an error stop. */
export const TRY_AGAIN: string = 'Try again'

export const onlyThere = (place?: Place): string =>
  `Only its ${place?.inEditor ? 'editor' : 'terminal'} can answer this. The card then closes by itself.`

export const REPLY_WAITS: string =
  'This agent cannot be woken. A reply waits for your next prompt in its terminal.'

/** What the person must know before they answer an open stop, if anything. */
export function stopWarning(card: Card): string | undefined {
  if (card.kind === 'terminalStop') return onlyThere(originOf(card))
  return replyWaits(card) ? REPLY_WAITS : undefined
}
