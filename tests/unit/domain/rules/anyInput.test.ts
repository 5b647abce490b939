import { execFileSync } from 'node:child_process'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { quoteCommand } from '../../../../main/domain/rules/shell/quote'
import { randomFrom } from '../../../stress/size'
import { readToolCall, under, WINDOWS } from '../../../support/policy'
import { SPLINTERS, scriptsFrom } from '../../../support/shellScripts'

const seed = 5

it('shows arguments so that Bash reads exactly them back, as one command', async () => {
  const argument = fc.string({ unit: fc.constantFrom(...SPLINTERS, 'é', '-', 'a') })
  await fc.assert(
    fc.property(fc.array(argument), (args) => {
      const command = quoteCommand(['printf', '%s\\0', 'first', ...args])
      expect(execFileSync('bash', ['-c', command], { encoding: 'utf8' }).split('\0').slice(1, -1)).toEqual(
        args,
      )
      // A carriage return or a split word adds a doubt, and never another command.
      expect(readToolCall('Bash', { command }).parts.filter(({ kind }) => kind !== 'doubt')).toHaveLength(1)
    }),
    { seed, numRuns: 60 },
  )
})

it('gives a ruling, notes and a proposal for any input under any rule, and never throws', async () => {
  const text = fc.oneof(
    fc.nat().map((start) => scriptsFrom(randomFrom(start)).next().value),
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'./~*[]!\\a:?', 'c:', '%APPDATA%') }),
  )
  const tool = fc.constantFrom(
    'Bash',
    'PowerShell',
    'Read',
    'Edit',
    'Glob',
    'apply_patch',
    'WebFetch',
    'mcp__a__b',
    'constructor',
  )
  const input = fc.oneof(
    fc.jsonValue(),
    fc.record({ command: text, file_path: text, pattern: text, url: text }),
  )
  await fc.assert(
    fc.property(
      tool,
      input,
      text,
      fc.constantFrom('allow', 'deny'),
      fc.constantFrom({}, WINDOWS),
      (name, value, pattern, list, where) => {
        const policy = under({ [list]: [`${name}(${pattern})`] }, where)
        expect(['ask', 'allow', list]).toContain(policy.verdict(name, value))
        expect(policy.risks(name, value).length).toBeLessThan(10)
        const { rules, obstacle } = policy.proposal(name, value)
        expect(rules.length > 0).toBe(obstacle === undefined)
      },
    ),
    { seed, numRuns: 1000 },
  )
})
