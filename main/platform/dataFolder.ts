import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { attempt } from './attempt'
import { movePath, removePath } from './heldFiles'

/** host.json: how an agent on this machine reaches the host. */
export interface HostFile {
  url: string
  pid: number
  agentToken: string
  /** New for each run, and never sent. The host proves itself by knowing it. A 0.1.0 host has none. */
  secret?: string
  /** The desktop app replaces a `background` host, which an agent started, and attaches to a `serve`. */
  kind: 'desktop' | 'serve' | 'background'
}

/** owner.json: the credential of the person who owns the data folder. */
export interface OwnerFile {
  token: string
  /** The same person, for a desktop window that attaches to this host. */
  desktopToken: string
}

export function dataFolder(
  env: NodeJS.ProcessEnv = process.env,
  system: NodeJS.Platform = process.platform,
): string {
  if (env.SAYSO_HOME) return resolve(env.SAYSO_HOME)
  if (system === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Sayso')
  if (system === 'win32') return join(env.APPDATA || join(homedir(), 'AppData', 'Roaming'), 'Sayso')
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'sayso')
}

/** The limit of macOS, which is the lowest. A longer path would be cut short, and so lead out of the folder. */
const SOCKET_PATH_BYTES = 103

/** Only the folder's owner can listen here. Windows has none, since anyone can take the name of a pipe. */
export function socketPath(home: string, system: NodeJS.Platform = process.platform): string | undefined {
  const path = join(home, 'host.sock')
  return system !== 'win32' && Buffer.byteLength(path) <= SOCKET_PATH_BYTES ? path : undefined
}

/** Reads a file that a host wrote. One that is missing or broken counts as not written yet. */
export function readHostData<T>(home: string, name: string): T | undefined {
  return attempt(() => JSON.parse(readFileSync(join(home, name), 'utf8'))) ?? undefined
}

export const readHostFile = (home: string): HostFile | undefined => readHostData(home, 'host.json')
export const readOwnerFile = (home: string): OwnerFile | undefined => readHostData(home, 'owner.json')

/**
 * Replaces a file in one step, so that no reader sees half of it. Hooks call this, and write-file-atomic takes
 * 10 ms to load. It also misses a short write on a full disk, and undoes Electron's handling of SIGTERM.
 */
export function replaceFile(path: string, content: string | Uint8Array, mode = 0o600): void {
  const draft = `${path}.${process.pid}.tmp`
  try {
    writeFileSync(draft, content, { mode, flush: true })
    movePath(draft, path)
  } finally {
    removePath(draft)
  }
}

export function writeHostData(home: string, name: string, data: object): void {
  replaceFile(join(home, name), `${JSON.stringify(data, null, 2)}\n`)
}

/** For what a caller can do without: in a sandbox or a read-only home, it carries on with nothing saved. */
export function saveIfPossible(folder: string, name: string, data: object): void {
  attempt(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeHostData(folder, name, data)
  })
}
