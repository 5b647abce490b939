// Reads this build's commands, with their arguments and flags, from its `--help`.
import { testFolders } from '../../tests/support/host.ts'

/** What a flag or an argument takes: nothing (a switch), any text, or one of some words. */
export type Takes = 'nothing' | 'text' | string[]

interface Argument {
  takes: Takes
  required: boolean
}

export interface Command {
  args: Argument[]
  /** Whether another program's command line may follow `--`. */
  takesProgram: boolean
  flags: Record<string, Takes>
}

/** The help writes fixed words in lower case, as `json|csv`, and free text as `NAME` or `<card>`. */
function takes(shown: string | undefined): Takes {
  if (!shown) return 'nothing'
  return /^[a-z][a-z\d|-]*$/.test(shown) ? shown.split('|') : 'text'
}

export function parseHelp(help: string): Command {
  const usage = /^Usage: sayso \S+ \[flags\](.*)$/m.exec(help)?.[1]
  if (usage === undefined) throw new Error(`This help has no usage line:\n${help}`)
  const [own = '', program] = usage.split(/ \[?-- /)
  const flags = [...help.matchAll(/^ {2}(--[\w-]+)(?: (\S+))?/gm)]
  return {
    args: (own.match(/\S+/g) ?? []).map((word) => ({
      takes: takes(word.replace(/^\[|\]$/g, '')),
      required: !word.startsWith('['),
    })),
    takesProgram: program !== undefined,
    flags: Object.fromEntries(flags.map(([, flag, value]) => [flag, takes(value)])),
  }
}

export async function readCommands(): Promise<Record<string, Command>> {
  const folders = testFolders()
  async function help(...words: string[]): Promise<string> {
    const { code, stdout, stderr } = await folders.cli([...words, '--help'])
    if (code !== 0) throw new Error(`\`sayso ${[...words, '--help'].join(' ')}\` failed: ${stderr}`)
    return stdout
  }
  try {
    const names = (await help()).match(/(?<=^ {2})[a-z][\w-]*(?= {2})/gm) ?? []
    if (names.length === 0) throw new Error('`sayso --help` lists no command.')
    const commands = await Promise.all(names.map(async (name) => [name, parseHelp(await help(name))]))
    return Object.fromEntries(commands)
  } finally {
    await folders.stop()
  }
}
