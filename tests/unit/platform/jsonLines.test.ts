import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { firstJsonLines, lastJsonLines } from '../../../main/platform/jsonLines'

test('each line is read once from either end, whatever its length', () => {
  const folder = mkdtempSync(join(tmpdir(), 'sayso-lines-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'lines.jsonl')
  const lengths = fc.array(fc.oneof(fc.nat(100), fc.nat(70_000)), { maxLength: 8 })
  const endings = fc.constantFrom('', '\n', '\r\n', '\n{"cut":')
  const isReadWhole = fc.property(lengths, endings, (each, ending) => {
    const lines = each.map((length, at) => ({ at, text: 'é'.repeat(length) }))
    writeFileSync(path, lines.map((line) => JSON.stringify(line)).join('\n') + ending)
    expect([...firstJsonLines(path)]).toEqual(lines)
    expect([...lastJsonLines(path)].reverse()).toEqual(lines)
  })
  fc.assert(isReadWhole, { seed: 1, numRuns: 40 })
})
