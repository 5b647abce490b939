// On Windows `Path` and `PATH` are one variable. `process.env` knows that, and a copy of it does not.

type Env = NodeJS.ProcessEnv

/** The spelling under which `env` holds a variable. */
export function nameIn(env: Env, name: string, system: NodeJS.Platform = process.platform): string {
  if (system !== 'win32') return name
  return Object.keys(env).find((key) => key.toUpperCase() === name.toUpperCase()) ?? name
}

/** A copy with some variables set, and without those that are given as undefined. */
export function withVariables(env: Env, changes: Env, system: NodeJS.Platform = process.platform): Env {
  const copy = { ...env }
  for (const [name, value] of Object.entries(changes)) {
    delete copy[nameIn(copy, name, system)]
    if (value !== undefined) copy[name] = value
  }
  return copy
}

/** The variables for a program that must not act as the person. */
export const withoutPersonToken = (changes: Env = {}): Env =>
  withVariables(process.env, { ...changes, SAYSO_PERSON_TOKEN: undefined })

/** The folders on the PATH. Windows allows quotes around each. */
export function foldersOnPath(env: Env, system: NodeJS.Platform = process.platform): string[] {
  const list = env[nameIn(env, 'PATH', system)] ?? ''
  return system === 'win32' ? list.replaceAll('"', '').split(';').filter(Boolean) : list.split(':')
}
