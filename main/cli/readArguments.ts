import { parseArgs } from 'node:util'
import { SaysoError } from '../../shared/contract/errors'
import { thisSystem } from '../platform/system'
import type { Command, Flag, Flags, Invocation } from './command'

const COMMON_FLAGS: Flags = {
  json: { about: 'Print one JSON object' },
  help: { about: 'Show this' },
}

export const flagsOf = ({ flags }: Command): [string, Flag][] => Object.entries({ ...flags, ...COMMON_FLAGS })

/** Checks the words after a command's name against what the command declares. */
export function readArguments(
  name: string,
  command: Command,
  words: string[],
): Omit<Invocation<Flags>, 'output'> | 'help' {
  const refuse = (message: string): never => {
    throw new SaysoError(
      'ERR_INPUT',
      message,
      `See \`sayso ${name} --help\`. For example: ${command.example}`,
    )
  }
  const known = new Map(flagsOf(command))
  const options = Object.fromEntries(
    [...known].map(([flag, { value, oneOf }]) => [
      flag,
      { type: value || oneOf ? 'string' : 'boolean' } as const,
    ]),
  )
  // Not strict, which would refuse a value that begins with a dash, such as a Markdown list.
  const { tokens } = parseArgs({ args: words, options, strict: false, tokens: true })
  const declared = command.args ?? []
  const positional = declared.filter((arg) => !/^\[?--/.test(arg))
  // PowerShell takes the `--` away when it calls the script that npm installs, so there the first extra word marks its place.
  const mark = tokens.filter(({ kind }) => kind === 'positional')[positional.length]
  const lacksMark = mark && positional.length < declared.length && !words.slice(0, mark.index).includes('--')
  if (thisSystem.usesPowerShell && lacksMark)
    return readArguments(name, command, words.toSpliced(mark.index, 0, '--'))
  const refuseExtra = (given: string[]): void => {
    if (given.length > positional.length)
      refuse(`"${given[positional.length]}" was not expected. Are quotes or -- missing?`)
  }
  const helpAt = tokens.findIndex(
    (token) => token.kind === 'option' && ['--help', '-h'].includes(token.rawName),
  )
  if (helpAt >= 0) {
    // Help exits with 0, as a yes does, so the `-h` of `sayso run psql -h db` must not ask for it.
    refuseExtra(
      tokens.slice(0, helpAt).flatMap((token) => (token.kind === 'positional' ? [token.value] : [])),
    )
    return 'help'
  }

  const flags: Record<string, string | boolean | string[]> = {}
  const args: string[] = []
  let rest: string[] = []
  for (const token of tokens) {
    if (token.kind === 'option-terminator') {
      rest = words.slice(token.index + 1)
      break
    }
    if (token.kind === 'positional') {
      args.push(token.value)
      continue
    }
    const flag = known.get(token.name) ?? refuse(`\`sayso ${name}\` has no flag ${token.rawName}.`)
    const isForgotten = !token.inlineValue && token.value?.startsWith('--') && known.has(token.value.slice(2))
    const value = readValue(flag, isForgotten ? undefined : token.value, (why) =>
      refuse(`${token.rawName} ${why}.`),
    )
    const before = flags[token.name]
    if (flag.many) flags[token.name] = [...(Array.isArray(before) ? before : []), String(value)]
    else if (before !== undefined && before !== value) refuse(`${token.rawName} is given twice.`)
    else flags[token.name] = value
  }

  if (positional.length === declared.length) args.push(...rest.splice(0))
  const missing = positional.filter((arg) => !arg.startsWith('['))[args.length]
  if (missing) refuse(`\`sayso ${name}\` needs ${missing}.`)
  refuseExtra(args)
  return { flags: flags as Invocation<Flags>['flags'], args, rest }
}

function readValue(
  { value, oneOf }: Flag,
  given: string | undefined,
  refuse: (why: string) => never,
): string | true {
  if (!value && !oneOf) return given === undefined ? true : refuse('takes no value')
  if (given === undefined) return refuse('needs a value')
  if (!oneOf) return given
  return (
    oneOf.find((word) => word === given.toLowerCase()) ??
    refuse(`is "${given}", not one of ${oneOf.join(', ')}`)
  )
}
