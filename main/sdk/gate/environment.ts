import { fstatSync, readFileSync } from 'node:fs'
import { extname, resolve } from 'node:path'
import type { Environment } from '../../../shared/contract/card'
import type { Part } from '../../domain/rules/part'
import { quoteCommand } from '../../domain/rules/shell/quote'
import { readScript } from '../../domain/rules/shell/readScript'
import { textOf } from '../../domain/rules/shell/word'
import { attempt } from '../../platform/attempt'
import { foldersOnPath } from '../../platform/environment'
import { programIn } from '../../platform/findProgram'
import { realPath } from '../../platform/realPath'
import type { Pins } from './pins'
import { variablesOf } from './variables'

const SCRIPT_ENDING = /^(?:|\.(?:\w*sh|ps1|cmd|bat|py|rb|pl|php|sql|mk|ya?ml|[cm]?[jt]s))$/i
const SYSTEM_PROGRAM = /^(?:\/usr)?\/s?bin\/|^[a-z]:\\windows\\system32\\/i

function scriptsAmong(pins: Pins): { text: string; isShell: boolean }[] {
  return pins.flatMap(({ path, sha256 }) => {
    const text = (sha256 && attempt(() => readFileSync(path, 'utf8'))) || ''
    const ending = extname(path)
    // A compiled program has no ending either. The NULs of a script with an ending come from UTF-16.
    if (!ending && text.includes('\0')) return []
    if (!text.startsWith('#!') && !SCRIPT_ENDING.test(ending)) return []
    return { text: text.replaceAll('\0', ''), isShell: ending.endsWith('sh') || /^#!.*sh\b/.test(text) }
  })
}

const programNames = (parts: Part[]): string[] =>
  parts.flatMap((part) =>
    part.kind === 'command' ? [textOf(part.words[0]), ...programNames(part.inner)] : [],
  )

/** Two shells seldom have the same PATH, so a yes is bound to the programs that it leads to. */
function programsOf(shellTexts: string[], cwd: string, env: NodeJS.ProcessEnv): string[] {
  const folders = foldersOnPath(env).map((folder) => realPath(resolve(cwd, folder)))
  const names = new Set(programNames(shellTexts.flatMap(readScript)))
  return [...names]
    .filter((name) => /^[\w.+-]+$/.test(name))
    .flatMap((name) => programIn(folders, name) ?? [])
    .filter((path) => !SYSTEM_PROGRAM.test(path))
}

function hasPipedInput(): boolean {
  const input = attempt(() => fstatSync(0))
  return input !== undefined && !input.isCharacterDevice()
}

/** What decides a command's effect besides its arguments, its folder and its files. */
export function environmentOf(
  argv: string[],
  { cwd, pins, env }: { cwd: string; pins: Pins; env: NodeJS.ProcessEnv },
): Environment | undefined {
  const scripts = scriptsAmong(pins)
  const shellScripts = scripts.filter(({ isShell }) => isShell).map(({ text }) => text)
  const programs = programsOf([quoteCommand(argv), ...shellScripts], cwd, env)
  const environment = {
    ...variablesOf(
      argv.join(' '),
      scripts.map(({ text }) => text),
      env,
    ),
    programs: programs.length > 0 ? programs : undefined,
    pipedInput: hasPipedInput() || undefined,
  }
  return Object.values(environment).some(Boolean) ? environment : undefined
}
