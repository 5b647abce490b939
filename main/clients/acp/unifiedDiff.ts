import type { DiffLine } from '../../../shared/toolCall'

const SIGNS = ['+', '-', ' '] as const

/** The lines of one file's unified diff, or nothing if a line has no place in one. */
export function readUnifiedDiff(diff: string): DiffLine[] | undefined {
  const all = diff.replace(/\r?\n$/, '').split(/\r?\n/)
  const start = all.findIndex((line) => line.startsWith('@@'))
  if (start < 0) return undefined
  const lines: DiffLine[] = []
  for (const line of all.slice(start + 1)) {
    const sign = line === '' ? ' ' : SIGNS.find((each) => line.startsWith(each))
    if (sign) lines.push({ sign, text: line.slice(1) })
    else if (line.startsWith('@@')) lines.push({ sign: '@', text: '' })
    else if (!line.startsWith('\\')) return undefined
  }
  return lines
}

/** The files that a diff's header names. Two differ if it moves one. */
export function namesIn(diff = ''): string[] {
  const [header = ''] = diff.split(/^@@/m, 1)
  return [...header.matchAll(/^(?:---|\+\+\+) (?:[ab]\/)?([^\t\r\n]+)/gm)]
    .map(([, name = '']) => name.replaceAll('\\', '/'))
    .filter((name) => !/^\/?dev\/null$/.test(name))
}
