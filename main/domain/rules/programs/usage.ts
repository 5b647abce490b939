import {
  isCertain,
  isComputed,
  isOption,
  mayVanish,
  programName,
  textOf,
  UNKNOWN_WORDS,
  type Word,
} from '../shell/word'
import { type Names, namesIn, type Program, type Role } from './program'
import { lookUp, programNamed } from './table'

/** A word, with its place among the command's words as they were written. */
interface Placed {
  word: Word
  at: number
}

export interface Argument extends Placed {
  role: Role
  /** The option whose value it is. */
  option?: string
}

export interface Option {
  /** In its first spelling. */
  name: string
  at: number
  value?: Word
  effect?: 'inPlace' | 'unsafe'
}

/** A command's words, as its program would understand them. */
export interface Usage {
  /** The entry of its subcommand, or else of the program. Empty for one that is not known. */
  program: Program
  /** The program's entry, and then each subcommand's. */
  entries: Program[]
  subcommands: Placed[]
  options: Option[]
  arguments: Argument[]
  /** The place of the first option that the table does not know to be harmless, where it lists those. */
  strangeAt?: number
}

const has = (names: Names | undefined, name: string): boolean => namesIn(names).includes(name)

export const firstSpelling = ({ same = [] }: Program, name: string): string =>
  namesIn(same.find((group) => has(group, name)))[0] ?? name

export const takesOnlyText = ({ operands }: Program): boolean =>
  operands?.every((role) => role === 'text') === true

function roleOf({ values = {} }: Program, option: string): Role | undefined {
  return (Object.keys(values) as Role[]).find((role) => has(values[role], option))
}

/** Most programs take the start of a long option for the whole of it. */
function inFull(program: Program, name: string): string {
  if (!name.startsWith('--')) return name
  const { unsafe, inPlace, replaceFirst, recursive, flags, values = {}, same = [] } = program
  const known = [unsafe, inPlace, ...Object.values(values), replaceFirst, recursive, flags, ...same]
  const names = known.flatMap((some) => namesIn(some))
  return names.includes(name) ? name : (names.find((full) => full.startsWith(name)) ?? name)
}

/** The options in one word. Only the last can have a value in it. */
function splitOptions(program: Program, shape: string): { names: string[]; attached?: string } {
  if (shape.startsWith('--') || program.wholeWords || /^-\d+$/.test(shape)) {
    const equals = shape.indexOf('=')
    return equals < 0
      ? { names: [shape] }
      : { names: [shape.slice(0, equals)], attached: shape.slice(equals + 1) }
  }
  const names: string[] = []
  for (const letter of shape.slice(1)) {
    if (!/[a-zA-Z\d]/.test(letter) && names.length > 0) break
    names.push(`-${letter}`)
    if (roleOf(program, `-${letter}`)) break
  }
  return { names: [...new Set(names)], attached: shape.slice(names.length + 1) || undefined }
}

const IN_PLACE: Partial<Record<Role, Role>> = { read: 'write', unknown: 'changed' }

class Reader {
  readonly usage: Usage
  readonly #operands: Placed[] = []
  #skipsFirst = false
  #optionsEnded = false
  /** The place of the first option that would make a subcommand after it do more. */
  #unlistedAt: number | undefined

  constructor(
    program: Program,
    /** The words still to read, the next one last. */
    private readonly left: Placed[],
  ) {
    this.usage = { program, entries: [program], subcommands: [], options: [], arguments: [] }
  }

  read(): Usage {
    for (let next = this.left.pop(); next; next = this.left.pop()) {
      if (this.#optionsEnded || !isOption(next.word)) this.#readOperand(next)
      else if (next.word.shape === '--' && !this.usage.program.wholeWords) {
        this.#optionsEnded = true
        this.usage.options.push({ name: '--', at: next.at })
      } else this.#readOptions(next)
    }
    this.#giveRoles()
    return this.usage
  }

  #enter(program: Program): void {
    this.usage.strangeAt ??= this.#unlistedAt
    this.usage.program = program
    this.usage.entries.push(program)
  }

  #readOperand({ word, at }: Placed): void {
    const { program, subcommands, options } = this.usage
    const shape = firstSpelling(program, word.shape)
    const isFirst = this.#operands.length === 0 && !this.#optionsEnded && isCertain(word) && !word.varies
    const entry = lookUp(program.subcommands, shape)
    const marked = program.marks?.[word.shape.charAt(0)]
    if (marked) options.push({ name: marked, at })
    // As in `cargo +nightly test`.
    if (marked && program.subcommands) {
      this.#unlistedAt ??= at
      return
    }
    // One that only looks by itself, such as `git config`, takes operands too.
    if (isFirst && (entry || (program.subcommands && !program.looks))) {
      subcommands.push({ word: { ...word, shape }, at })
      const { operands, same, wholeWords } = program
      this.#enter(entry ?? { operands, same, wholeWords })
      return
    }
    this.#operands.push({ word: marked ? { ...word, shape: word.shape.slice(1) } : word, at })
    this.#optionsEnded ||= program.optionsFirst === true
  }

  #readOptions({ word, at }: Placed): void {
    const { program, options } = this.usage
    const mode = this.#operands.length === 0 && lookUp(program.modes, word.shape)
    if (mode) {
      options.push({ name: word.shape, at })
      this.#enter(mode)
      return
    }
    const { names, attached } = splitOptions(program, word.shape)
    for (const [index, given] of names.entries()) {
      const name = inFull(program, given)
      const role = roleOf(program, name)
      let value: Placed | undefined
      if (attached !== undefined && index === names.length - 1)
        value = { word: { raw: word.raw, shape: attached, splits: word.splits, varies: word.varies }, at }
      // What looks shortened may be another option, with no value. Then any operand may be a file.
      else if (role && name === given) value = this.#nextValue()
      if (role === 'pair' && value) value = this.#nextValue(value.word.varies) ?? value
      if (value)
        this.usage.arguments.push({
          ...value,
          role: role ?? (takesOnlyText(program) ? 'text' : 'named'),
          option: name,
        })
      // The rest of what it splits into would be operands.
      if (value?.word.splits && (value.at !== at || isComputed(value.word))) this.#operands.push(value)

      this.#skipsFirst ||= name !== given || has(program.replaceFirst, name)
      const isListed = has(program.flags, name) || role === 'folder' || (program.looks && role !== undefined)
      if (!isListed || name !== given) {
        this.#unlistedAt ??= at
        if (program.flags !== undefined) this.usage.strangeAt ??= at
      }
      const effect = (['unsafe', 'inPlace'] as const).find((kind) => has(program[kind], name))
      const several = program.shortFor?.[name]
      for (const meant of several ? namesIn(several) : [name])
        options.push({ name: firstSpelling(program, meant), at, value: value?.word, effect })
    }
  }

  /** Where an option's value may be more or fewer words than it seems, any later word may be an operand. */
  #nextValue(isUnsure = false): Placed | undefined {
    const next = this.left.pop()
    if (next && (isUnsure || (next.word.varies && mayVanish(next.word))))
      this.#operands.push({ at: next.at, word: { ...UNKNOWN_WORDS, raw: next.word.raw } })
    return next
  }

  #giveRoles(): void {
    const { program, options } = this.usage
    const { operands: all = ['unknown'], target } = program
    const roles = this.#skipsFirst && program.replaceFirst ? all.slice(1) : all
    const inPlace = options.some(({ effect }) => effect === 'inPlace')
    const targetAt = this.usage.arguments.some(({ role }) => role === 'write')
      ? -1
      : this.#operands.at(-1)?.at
    for (const [index, operand] of this.#operands.entries()) {
      const from = Math.min(index, roles.length - 1)
      // One word may become several, and so reach the later roles too.
      const own = roles.slice(from, operand.word.splits ? undefined : from + 1)
      const given =
        target && operand.at === targetAt ? [target, ...own.filter((role) => role === 'script')] : own
      for (const role of given)
        this.usage.arguments.push({ ...operand, role: (inPlace && IN_PLACE[role]) || role })
    }
    if (this.#operands.length < roles.length && options.some(({ name }) => has(program.recursive, name)))
      this.usage.arguments.push({ word: { raw: '.', shape: '.' }, at: 0, role: 'search' })
  }
}

function entryFor([first, ...rest]: Word[]): Program {
  const program = programNamed(programName(first)) ?? {}
  const form = program.forms?.find(([when]) => when.test(rest.map(({ shape }) => shape).join(' ')))
  return form?.[1] ?? program
}

/** `expand` gives the words that one word becomes, where they are known. */
export function usageOf(words: Word[], expand: (word: Word) => Word[] = (word) => [word]): Usage {
  const placed = words.flatMap((written, at) =>
    at === 0 ? [] : expand(written).map((word) => ({ word, at })),
  )
  return new Reader(entryFor(words), placed.reverse()).read()
}

export const operandsOf = (usage: Usage): Argument[] =>
  usage.arguments.filter(({ option }) => option === undefined)

/** The names of the options, with a space on each side of each, for a pattern in the table to be tried on. */
export const optionLine = ({ options }: Usage): string => `${options.map(({ name }) => ` ${name}`).join('')} `

/** As `optionLine`, followed by the subcommands and all that is more than text. */
export function wholeLine(usage: Usage): string {
  const rest = [...usage.subcommands, ...usage.arguments.filter(({ role }) => role !== 'text')]
  return optionLine(usage) + rest.map(({ word }) => `${textOf(word)} `).join('')
}
