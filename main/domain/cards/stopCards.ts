import { promptPlace } from '../../../shared/approvalStatus'
import type { Card } from '../../../shared/cardKinds'
import type { Origin } from '../../../shared/contract/card'
import { LIMITS } from '../../../shared/contract/limits'
import { holdsSecretOf } from '../../../shared/secrets'
import { TRY_AGAIN } from '../../../shared/stops'
import { shorten } from '../../../shared/text'
import { readTurnEnding } from './turnEnding'

/** Who stands still. An agent without hooks has no origin. */
export interface Standing {
  origin?: Origin
  replyWaits?: true
}

const BLANK = { context: '', detail: '', questions: [], links: [] }

/** A client may name its failure by a code, or only say it in words. The first that fits gives the title. */
const FAILURES: [RegExp, string][] = [
  [/usage.?limit|billing|quota|credit/i, 'the usage limit was reached'],
  [/rate.?limit|\b429\b/i, 'the rate limit was reached'],
  [/authenticat|unauthori[sz]ed|oauth|\b401\b/i, 'it is not signed in'],
  [/context.?window|prompt is too long/i, 'the conversation is too long'],
  [/max.?output/i, 'its answer was too long'],
  [/connection|disconnected/i, 'the model could not be reached'],
  [/server.?error|overloaded|\b5\d\d\b/i, "the model's service failed"],
]

const asTitle = (text: string): string =>
  shorten(text.trim().replace(/\s+/g, ' '), LIMITS.titleCharacters - 1)

/** The stop for a turn's last message, if that asks something. */
export function questionStop(message: string, { origin, replyWaits }: Standing): Card | undefined {
  const asked = readTurnEnding(message)
  if (!asked) return undefined
  // Parted from its name, a password in an option would reach chat unmasked.
  const options = asked.questions.flatMap(({ choices }) =>
    choices.flatMap(({ label, detail }) => [label, detail]),
  )
  const questions = holdsSecretOf(message, options.join('\n')) ? [] : asked.questions
  const kind = questions.length > 0 ? 'choiceStop' : 'questionStop'
  // What it said is the card's own detail.
  return { ...BLANK, ...asked, questions, kind, detail: message, origin: withoutSaid(origin), replyWaits }
}

export function interruptedStop(standing: Standing): Card {
  return { ...BLANK, ...standing, kind: 'questionStop', title: 'Interrupted. What should it do instead?' }
}

export function errorStop({ code, message }: { code?: string; message?: string }, standing: Standing): Card {
  const known = [code, message].flatMap((text = '') => FAILURES.filter(([words]) => words.test(text)))
  const title = asTitle(`Stopped: ${known[0]?.[1] ?? message ?? 'its turn failed'}`)
  return {
    ...BLANK,
    kind: 'errorStop',
    title,
    detail: message ?? '',
    questions: [{ title, choices: [{ label: TRY_AGAIN }] }],
    origin: withoutSaid(standing.origin),
    replyWaits: standing.replyWaits,
  }
}

export function terminalStop(asks: string | undefined, { origin }: Standing): Card {
  const title = asTitle(asks ?? `A prompt waits in ${promptPlace(origin)}`)
  return { ...BLANK, kind: 'terminalStop', title, detail: asks && asks !== title ? asks : '', origin }
}

const withoutSaid = (origin: Origin | undefined): Origin | undefined =>
  origin && { ...origin, said: undefined }
