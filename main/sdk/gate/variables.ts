import { scryptSync } from 'node:crypto'
import { existsSync } from 'node:fs'
import { userInfo } from 'node:os'
import { isAbsolute } from 'node:path'
import type { Environment } from '../../../shared/contract/card'
import { maskSecrets } from '../../../shared/secrets'
import { shorten } from '../../../shared/text'
import { attempt } from '../../platform/attempt'
import { nameIn } from '../../platform/environment'
import { ABOUT_THE_TERMINAL, ALWAYS_BOUND, SET_BY_THE_SHELL } from './variableTables'

const MASK = '[masked]'
const SHOWN_CHARACTERS = 1000

/** `$A`, `${A}`, `${#A}`, `${!A}`, PowerShell's `$env:A`, cmd's `%A%`, and the usual ways of other languages. */
const READS =
  /(?:\$\{?[#!]?(?:env:)?(?!ENV\{)|%(?=\w{2,}%)|\bprintenv |\bprocess\.env\.|\b(?:env|environ|getenv)(?:\.get|\.fetch)?[[({]["'](?=\w+["'])|\$ENV\{)([a-z_]\w{0,199})/gi
const ASSIGNS = /\b(\w+)=(?!"?\$\{?\1\b)|\b(?:for|local|read(?: -\w+)*) (\w+)/g

const captured = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, first, second]) => first ?? second ?? '')

/** Any word that is a set variable's name counts, which covers spellings such as `$((A))` and `docker run -e A`. */
function setVariablesIn(text: string, env: NodeJS.ProcessEnv): string[] {
  return [...new Set(text.match(/\w+/g))].filter((word) => Object.hasOwn(env, word))
}

/** The variables that a text reads, without the unset ones that it gives a value itself. */
function namedIn(text: string, env: NodeJS.ProcessEnv): string[] {
  const own = new Set(captured(text, ASSIGNS))
  const read = captured(text, READS).map((name) => nameIn(env, name))
  return [...setVariablesIn(text, env), ...read.filter((name) => Object.hasOwn(env, name) || !own.has(name))]
}

function boundNames(command: string, scripts: string[], env: NodeJS.ProcessEnv): string[] {
  // In a script, an unset name in lower case is most often a variable of its own language.
  const matters = (name: string): boolean =>
    !ABOUT_THE_TERMINAL.test(name) && (Object.hasOwn(env, name) || name === name.toUpperCase())
  const named = [...namedIn(command, env), ...scripts.flatMap((text) => namedIn(text, env)).filter(matters)]
  const names = new Set(named.filter((name) => !SET_BY_THE_SHELL.test(name)))
  // `${!A}` and `eval "$A"` read the variables that a value names.
  for (const name of names) {
    for (const next of setVariablesIn(String(env[name] ?? ''), env))
      if (!SET_BY_THE_SHELL.test(next)) names.add(next)
  }
  for (const name of Object.keys(env)) if (ALWAYS_BOUND.test(name)) names.add(name)
  // Another home folder brings other accounts and settings.
  if (env.HOME && env.HOME !== attempt(() => userInfo().homedir)) names.add('HOME')
  return [...names].sort()
}

/** Whether any part of the name is one whose value `maskSecrets` hides, as in `TOKEN_FOR_PROD`. */
function isSecretName(name: string): boolean {
  const parts = name.split('_')
  return parts.some((_part, index) => {
    const sample = `X_${parts.slice(0, index + 1).join('_')}=s4mple9value`
    return maskSecrets(sample) !== sample
  })
}

/** `maskSecrets` reads commands, so it stops at a space or a `$`. In a value those may be part of the secret. */
function masked(name: string, value: string): string {
  if (value === '' || (isAbsolute(value) && existsSync(value))) return value
  if (isSecretName(name)) return MASK
  return maskSecrets(
    value
      .replace(/(:\/\/[^\s:/]{0,200}:).{1,500}@/g, `$1${MASK}@`)
      .replace(/(:\/\/)[^\s:/@]{16,500}@/g, `$1${MASK}@`)
      .replace(/\b(\w{1,100})=(?:'[^']*'|"[^"]*"|[^\s;&]+)/g, (pair, key: string) =>
        isSecretName(key) ? `${key}=${MASK}` : pair,
      ),
  )
}

/** The variables that a yes to this command is bound to, as they may be shown and stored. */
export function variablesOf(
  command: string,
  scripts: string[],
  env: NodeJS.ProcessEnv,
): Pick<Environment, 'variables' | 'hiddenDigest'> {
  const actual = boundNames(command, scripts, env).map((name) => ({
    name,
    value: Object.hasOwn(env, name) ? (env[name] ?? null) : null,
  }))
  const variables = actual.map(({ name, value }) => ({
    name,
    value: value && shorten(masked(name, value), SHOWN_CHARACTERS),
  }))
  const hidden = actual.filter(({ value }, index) => value !== variables[index]?.value)
  return {
    variables: variables.length > 0 ? variables : undefined,
    // A slow hash, so that a stored card is a poor place to try passwords.
    hiddenDigest:
      hidden.length > 0 ? scryptSync(JSON.stringify(hidden), command, 32).toString('hex') : undefined,
  }
}
