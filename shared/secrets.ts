import { COOKIES, LEADS, SECRET_NAME, SHAPES } from './masking/patterns'
import { type Span, sureQuotes, valueSpans } from './masking/valueSpans'

const MASK = '[masked]'
const PLAIN_WORD = /^[\p{L}-]+[.,;:!?]?$/u
const SECRET_FIELD = new RegExp(`(?<!credential)$(?<=${SECRET_NAME})`, 'i')

const PATTERNS = [...LEADS, COOKIES, ...SHAPES]
/** All the patterns in a few searches, for the many texts that none of them matches. */
const ANY_PATTERN = [...new Set(PATTERNS.map(({ flags }) => flags))].map((flags) => {
  const sources = PATTERNS.filter((each) => each.flags === flags).map(({ source }) => source)
  return new RegExp(sources.join('|'), flags.replace('g', ''))
})
/** One word, such as a name or an id, that is shorter than any key that is known by its shape. */
const SHORT_WORD = /^[\w.-]{0,12}$/

function secretValues(text: string): Span[] {
  let known: Map<number, number> | undefined
  const quotes = (): Map<number, number> => (known ??= sureQuotes(text))
  const spans: Span[] = []
  // `matchAll` copies its pattern, which costs more than searching a short text.
  for (const lead of LEADS.filter((each) => text.search(each) >= 0)) {
    let covered = 0
    for (const { 0: found, index } of text.matchAll(lead)) {
      const at = index + found.length
      if (at < covered) continue
      for (const span of valueSpans(text, at, quotes)) {
        spans.push(span)
        covered = span[1]
      }
    }
  }
  return spans.sort(([one], [other]) => one - other)
}

function hidden(text: string, spans: Span[]): string {
  let masked = ''
  let end = 0
  for (const [from, to] of spans) {
    if (from >= end) masked += text.slice(end, from) + MASK
    end = Math.max(end, to)
  }
  return masked + text.slice(end)
}

/**
 * Hides keys, tokens and passwords in text that leaves a card: for chat, a notification, a log or the audit log.
 * It never hides a substitution, a separator or a redirect that a shell would act on.
 */
export function maskSecrets(text: string): string {
  if (SHORT_WORD.test(text) || !ANY_PATTERN.some((pattern) => pattern.test(text))) return text
  const withoutCookies = hidden(text, secretValues(text)).replace(
    COOKIES,
    (_all, header: string, pairs: string) => header + pairs.replace(/=(?![/~.])[^;]+/g, `=${MASK}`),
  )
  return SHAPES.reduce((masked, shape) => masked.replace(shape, `$1${MASK}`), withoutCookies)
}

/** Where Markdown gives a secret's value, whatever marks stand around it or its name. A plain word is taken for prose. */
function secretsInProse(markdown: string): Span[] {
  const spans = secretValues(markdown.replace(/[`*]/g, ''))
  if (spans.length === 0) return []
  const places = [...markdown.matchAll(/[^`*]/g)].map(({ index }) => index)
  return spans
    .map(([from, to]): Span => [places[from] ?? 0, (places[to - 1] ?? 0) + 1])
    .filter(([from, to]) => markdown[from - 1] === '`' || !PLAIN_WORD.test(markdown.slice(from, to)))
}

/** As `maskSecrets`, for what an agent says. Here a backtick marks code and runs nothing, so it must not be used on an action. */
export function maskProse(markdown: string): string {
  return maskSecrets(hidden(markdown, secretsInProse(markdown)))
}

/** Whether `part`, taken out of `markdown`, holds a secret that is known as one only by the words around it. */
export function holdsSecretOf(markdown: string, part: string): boolean {
  return secretsInProse(markdown).some((span) => part.includes(markdown.slice(...span)))
}

/** JSON in which every string is masked, and a field that is named as a secret is hidden whole. */
export function maskedJson(value: unknown): string {
  return JSON.stringify(value, (name, field) => {
    if (typeof field !== 'string') return field
    return SECRET_FIELD.test(name) ? MASK : maskSecrets(field)
  })
}
