import { resolve } from 'node:path'
import type { EditedFile, Hunk } from '../../../shared/toolCall'

function sidesOf(hunk: Hunk): string[][] {
  if (hunk.kind === 'content') return [[], hunk.text.split('\n')]
  if (hunk.kind === 'replace') return [hunk.before.split('\n'), hunk.after.split('\n')]
  return ['-', '+'].map((side) => hunk.lines.filter(({ sign }) => sign === side).map(({ text }) => text))
}

/** A patch may take a line out and put it back, where a diff leaves it alone. */
function linesOnlyIn(lines: string[], others: string[]): string {
  const kept = new Set(others)
  return lines.filter((line) => line.trim() && !kept.has(line)).join('\n')
}

/** A replacement names a part of a line, where a diff has all of it. */
function withoutSameEnds(before: string, after: string): string[] {
  const most = Math.min(before.length, after.length)
  let [start, end] = [0, 0]
  while (start < most && before[start] === after[start]) start++
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++
  return [before, after].map((text) => text.slice(start, text.length - end))
}

/** What a call does to one file, in a form that a diff of the same change has too. Nothing, if it has no such form. */
export function fileChange({ path, access, movedTo, hunks }: EditedFile, cwd = ''): object | undefined {
  const [hunk] = hunks
  if (!hunk || hunks.length > 1 || movedTo) return undefined
  const [before = [], after = []] = access === 'delete' ? [] : sidesOf(hunk)
  const change = withoutSameEnds(linesOnlyIn(before, after), linesOnlyIn(after, before))
  return { path: resolve(cwd, path), access, change }
}
