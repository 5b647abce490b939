// What a shell remembers from one command of a script to the next.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Statement } from 'unbash'
import { EDGE, readWord, withHome } from '../domain/rules/shell/word'
import { isShare } from '../platform/realPath'
import { findRepository } from '../platform/repository'

export interface Shell {
  /** Undefined once the script has moved to a folder that is known only when it runs. */
  cwd: string | undefined
  /** Where `cd -` leads. */
  previous?: string
  /** Where each `popd` leads, the next one last. */
  pushed?: Shell['cwd'][]
  /** The names of the variables that are set for its commands. */
  variables: string[]
  /** The variables that the script gives one value for good. */
  constants?: ReadonlyMap<string, string>
}

export const within = (cwd: string | undefined, folder: string): string | undefined =>
  cwd === undefined || folder.includes(EDGE) || isShare(folder) ? undefined : resolve(cwd, folder)

function valueOfExpansion(text: string, { cwd, constants }: Shell): string | undefined {
  if (/^\$(PWD|\{PWD\}|\(pwd\))$/.test(text)) return cwd
  if (text === '$(git rev-parse --show-toplevel)') return cwd && findRepository(cwd)?.worktree
  return constants?.get(/^\$\{?(\w+)\}?$/.exec(text)?.[1] ?? '')
}

/** A word, with the expansions filled in that are known before the script runs. */
export const filledIn = (word: string, shell: Shell): string =>
  word.replace(/\0([^\0]*)\0/g, (whole, text: string) => valueOfExpansion(text, shell) ?? whole)

/** Notes `NAME=value` at the start of one of the script's own statements, if nothing else in it could set NAME. */
export function noteConstant(
  { command, background }: Statement,
  shell: Shell,
  script: string,
  home: string,
): void {
  const first = command.type === 'AndOr' ? command.commands[0] : command
  const [setting] = !background && first?.type === 'Command' && !first.name ? first.prefix : []
  if (setting?.type !== 'Assignment') return
  const [, name, value = ''] = /^(\w+)=(.*)/s.exec(readWord(setting).shape) ?? []
  const filled = filledIn(withHome({ raw: value, shape: value }, home).shape, shell)
  // With any other character, the shell might split it or read it as a pattern.
  if (!name || !/^[\w./@+-]+$/.test(filled)) return
  const mentions = script.match(new RegExp(String.raw`(?<![\w$/.-]|\$\{)${name}(?![\w/.-])`, 'g'))
  if (mentions?.length === 1) shell.constants = new Map(shell.constants).set(name, filled)
}

/** Follows `cd`, `pushd` or `popd`. */
export function move(shell: Shell, program: string, args: string[], home: string): void {
  const { cwd, previous, pushed = [] } = shell
  const folder = args.find((word) => !/^-./.test(word))
  shell.previous = cwd
  if (program === 'cd') shell.cwd = folder === '-' ? previous : within(cwd, folder ?? home)
  else if (program === 'pushd' && args.length === 1 && folder && !/^[+-]/.test(folder))
    Object.assign(shell, { cwd: within(cwd, folder), pushed: [...pushed, cwd] })
  else if (program === 'popd' && args.length === 0)
    Object.assign(shell, { cwd: pushed.at(-1), pushed: pushed.slice(0, -1) })
  else Object.assign(shell, { cwd: undefined, pushed: [] })
}

/** In `cd gone; rm -r *` the `cd` may fail, and the next statement then runs where the script was before. */
export function endStatement(shell: Shell): void {
  if (shell.cwd !== undefined && !existsSync(shell.cwd)) shell.cwd = undefined
}
