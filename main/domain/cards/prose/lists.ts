import { hasQuestionMark } from './questionMarks'
import { wordsOf } from './sentences'

export interface Item {
  /** As written, such as "1.", "(a)", "Option B:" or "-". */
  marker: string
  /** The marker's letter in lower case, or its number. A bullet has none. */
  key: string
  /** The rest of the marker's line. */
  head: string
  /** The lines under it. */
  body: string[]
}

type ListStyle = 'named' | 'lettered' | 'numbered' | 'bulleted'

export interface List {
  style: ListStyle
  items: Item[]
  /** The index of each item's first line. */
  starts: number[]
  /** The index of the first line after the list. */
  end: number
}

const NAMED = String.raw`(?:option|approach|alternative|choice) (?<name>[a-z]|\d\d?)(?:[.:)]| [-–—]|(?=\*\*| \(|$))`
const COUNTED = String.raw`[(\[]?(?<key>[a-z]|\d\d?)(?:[.):\]](?= |\*\*)|[．、）])`
const MARKER = new RegExp(
  String.raw`^(?:#{1,6} |[-*+•] )?(?<bold>\*\*)?(?<marker>${NAMED}|${COUNTED})(?<closed>\*\*(?::| [-–—])?)?`,
  'i',
)
const BULLET = /^[-*+•](?= )|^・/
const INLINE_MARKER = /^(?:\(?([a-i1-9])\)|([A-I])[.:])$/i

const indentOf = (line: string): number => line.length - line.trimStart().length
const keyAfter = (key: string): string =>
  /\d/.test(key) ? String(Number(key) + 1) : String.fromCharCode(key.charCodeAt(0) + 1)

function itemOn(line: string): { style: ListStyle; item: Item } | undefined {
  const text = line.trim()
  const found = MARKER.exec(text)
  if (found?.groups) {
    const { bold, marker = '', name, key = '', closed } = found.groups
    const head = (bold && !closed ? bold : '') + text.slice(found[0].length).trim()
    const style = name ? 'named' : /\d/.test(key) ? 'numbered' : 'lettered'
    return { style, item: { marker, key: (name ?? key).toLowerCase(), head, body: [] } }
  }
  const marker = BULLET.exec(text)?.[0]
  if (!marker) return undefined
  return { style: 'bulleted', item: { marker, key: '', head: text.slice(1).trim(), body: [] } }
}

const countParagraphs = (lines: string[]): number =>
  lines.filter((line, index) => line.trim() && indentOf(line) === 0 && !lines[index - 1]?.trim()).length

/** No marker ends the last item. It takes what is indented, and as many paragraphs as the item before it has. */
function lastBody(lines: string[], indent: number, previous: string[]): string[] {
  let paragraphs = previous[0]?.trim() || !lines[0]?.trim() ? countParagraphs(previous) : 0
  let isInParagraph = false
  const end = lines.findIndex((line) => {
    if (!line.trim()) isInParagraph = false
    if (!line.trim() || indentOf(line) > indent) return false
    if (hasQuestionMark(line) || (!isInParagraph && paragraphs-- <= 0)) return true
    isInParagraph = true
    return false
  })
  return end < 0 ? lines : lines.slice(0, end)
}

/** The list of two or more items that starts on this line, if one does. */
export function listAt(lines: string[], start: number): List | undefined {
  const first = itemOn(lines[start] ?? '')
  if (!first || !['', 'a', '1'].includes(first.item.key)) return undefined
  const { style } = first
  const indent = indentOf(lines[start] ?? '')
  const items = [first.item]
  const starts = [start]
  let last = first.item
  for (let index = start + 1; index < lines.length; index++) {
    const line = lines[index] ?? ''
    const isUnder = !line.trim() || indentOf(line) > indent
    const next = isUnder ? undefined : itemOn(line)
    if (next?.style === style) {
      if (style !== 'bulleted' && next.item.key !== keyAfter(last.key)) break
      last = next.item
      items.push(last)
      starts.push(index)
    } else if (isUnder || style !== 'bulleted') last.body.push(line)
    else break
  }
  const previous = items.at(-2)
  if (!previous) return undefined
  last.body = lastBody(last.body, indent, previous.body)
  return { style, items, starts, end: (starts.at(-1) ?? start) + 1 + last.body.length }
}

/** Gives each item of "(a) this, (b) that, or (c) neither." a line of its own. Any other line is left whole. */
export function unfolded(line: string): string[] {
  const words = wordsOf(line)
  const starts: number[] = []
  let due = ['a', '1']
  for (const [index, word] of words.entries()) {
    const key = INLINE_MARKER.exec(word)?.slice(1).join('').toLowerCase() ?? ''
    if (!due.includes(key)) continue
    starts.push(/^option$/i.test(words[index - 1] ?? '') ? index - 1 : index)
    due = [keyAfter(key)]
  }
  const [first = 0, last = 0] = [starts[0], starts.at(-1)]
  const stop = words.findIndex((word, index) => index > last + 1 && /[.?!]$/.test(word))
  const ending =
    /[.?!]$/.test(words[last + 1] ?? '') && INLINE_MARKER.test(words[last] ?? '') ? last + 1 : stop
  const end = ending < 0 ? words.length : ending + 1
  const isOffer =
    words[last - 1] === 'or' || (/[?:]$/.test(words[first - 1] ?? ':') && words[last - 1] !== 'and')
  const hasEmptyItem = starts.some((start, index) =>
    /^(?:or|and|)$/.test(words.slice(start + 1, starts[index + 1]).join(' ')),
  )
  if (starts.length < 2 || !isOffer || hasEmptyItem || hasQuestionMark(words.slice(first, last).join(' ')))
    return [line]
  const cuts = [0, ...starts, end]
  return cuts.map((cut, index) => words.slice(cut, cuts[index + 1]).join(' ')).filter(Boolean)
}
