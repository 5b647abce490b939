import { z } from 'zod'
import { byteLength, fitsCharacters } from '../text'
import { LIMITS, sizeInWords } from './limits'
import { terminalReport } from './terminalReport'

/**
 * Marks a failed check as `ERR_TOO_LARGE` rather than `ERR_INPUT`. The limit is put into words only then,
 * since the first number that is formatted loads the locale's data, which would slow every start.
 */
const pastLimit = (limit: number, inWords = sizeInWords): z.core.$ZodCustomParams => ({
  error: () => `is over the limit of ${inWords(limit)}`,
  params: { tooLarge: true },
})

export function textUpToBytes(limit: number): z.ZodString {
  return z.string().refine((text) => byteLength(text) <= limit, pastLimit(limit))
}

// Accents can be stacked on one letter without end. The longest emoji is half of this.
const CODE_UNITS_PER_CHARACTER = 32

const inCharacters = (count: number): string => `${count.toLocaleString('en-US')} characters`

export function textUpToCharacters(limit: number): z.ZodString {
  const fits = (text: string): boolean =>
    text.length <= limit * CODE_UNITS_PER_CHARACTER && fitsCharacters(text, limit)
  return z.string().refine(fits, pastLimit(limit, inCharacters))
}

/** Checks the size of a value as JSON. */
export function fitsBytes(limit: number): z.core.$ZodCheck<unknown> {
  return z.refine((value) => byteLength(JSON.stringify(value) ?? '') <= limit, pastLimit(limit))
}

export const jsonUpToBytes = (limit: number): z.ZodUnknown => z.unknown().check(fitsBytes(limit))

/** One line, in one spelling: macOS writes the é of a folder as two characters, and a keyboard as one. */
export const asName = (text: string): string =>
  text
    .normalize()
    .replace(/[\t\n\r]+/g, ' ')
    .trim()

export const name = z.string().overwrite(asName).min(1).max(200)
export const path = z.string().min(1).max(4096)
export const prose = textUpToCharacters(LIMITS.subtitleCharacters)
export const reply = textUpToBytes(LIMITS.replyBytes)
export const longText = textUpToBytes(LIMITS.detailBytes)
export const toolInput = jsonUpToBytes(LIMITS.toolInputBytes)
export const milliseconds = z.number().min(0)
export const timestamp = z.number().describe('Milliseconds since 1970')
export const cardId = z.string().trim().min(1).max(200).describe('An id, or a ref such as Q-17')
export const version = z.int().min(1)
export const waitMs = milliseconds.default(0).describe('How long to wait, in milliseconds')
export const nonce = z.string().max(100).describe('Makes sending the same request again harmless')

// The host would read a relative one from its own folder. The caller may be on another system.
const folder = path.regex(/^([\\/]|[A-Za-z]:)/, 'must be an absolute path')

/** Which Session a request is about. */
export const place = {
  session: name.optional().describe("The Session's name. Default: the repository around cwd"),
  cwd: folder.optional().describe("The caller's folder. Relative paths start here"),
  root: folder.optional().describe("The repository's main folder, for a caller on another machine"),
}

/** What an agent adds to every operation. */
export const asAgent = {
  ...place,
  agent: name.default('agent').describe("The asker's name"),
  terminal: terminalReport.optional().describe("Where it runs, if that is the host's machine"),
}
