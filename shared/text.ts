const utf8 = new TextEncoder()

export const byteLength = (text: string): number => utf8.encode(text).length

/** Where the text passes `limit` characters as a person counts them (a family emoji is one), if it does. */
function overflowAt(text: string, limit: number): number | undefined {
  if (text.length <= limit) return undefined
  let count = 0
  for (const { index } of new Intl.Segmenter().segment(text)) if (++count > limit) return index
  return undefined
}

export function fitsCharacters(text: string, limit: number): boolean {
  return overflowAt(text, limit) === undefined
}

/** Cuts between characters, and shows that it did. */
export function shorten(text: string, limit: number): string {
  const end = overflowAt(text, limit)
  return end === undefined ? text : `${text.slice(0, end).trimEnd()}…`
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`
}

/** "a, b, and c". */
export const listInWords = (items: string[]): string => new Intl.ListFormat('en').format(items)

// Controls other than tab and line feed, format characters (direction overrides, zero widths),
// Unicode's own line breaks, and the fillers that draw nothing.
// These are patterns as text: building the sets takes longer than the rest of a hook does, so it waits until needed.
const UNSEEN = String.raw`(?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]`
let unseen: RegExp | undefined
let emojiOrUnseen: RegExp | undefined

/** Writes each invisible or direction-changing character as a mark such as ⟨U+202E⟩. Emoji stay whole. */
export function withMarks(text: string): string {
  unseen ??= new RegExp(UNSEEN, 'u')
  if (!unseen.test(text)) return text
  emojiOrUnseen ??= new RegExp(String.raw`(\p{RGI_Emoji})|${UNSEEN}`, 'gv')
  return text.replace(emojiOrUnseen, (found: string, emoji: string | undefined) => {
    const code = (found.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
    return emoji ?? `⟨U+${code}⟩`
  })
}

// These two count code units, so what they give fits any limit in characters, and they need no Intl.Segmenter.

export function keepStart(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`
}

/** It starts at a line, or else a word, if there is one: half of a secret would no longer be known as one. */
export function keepEnd(text: string, limit: number): string {
  if (text.length <= limit) return text
  const end = text.slice(1 - limit)
  const half = end.slice(0, limit / 2)
  const start = half.indexOf('\n') + 1 || half.indexOf(' ') + 1
  return `…${end.slice(start).replace(/^[\uDC00-\uDFFF]/, '')}`
}

/** Joins the parts that are there, with an empty line between them. */
export const paragraphs = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join('\n\n')
