import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { SaysoError } from '../../shared/contract/errors'
import { attempt } from './attempt'

/** The folder of Sayso's package.json, from a source file and from a bundle alike. */
export function packageRoot(): string {
  let folder = import.meta.dirname
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder)
  return folder
}

export function builtFile(name: 'sayso' | 'headless' | 'backupProcess' | 'demoAgent'): string {
  return join(packageRoot(), 'out', 'main', `${name}.cjs`)
}

/** The one file that `main/clients/ID/plugin` is built into. */
export const builtPlugin = (client: string): string =>
  join(packageRoot(), 'out', 'main', 'plugins', `${client}.js`)

/** SQLite's binding needs Node-API 10 (Node 22.14). On an older Node it crashes the process. */
export function canHostHere(): boolean {
  return Number(process.versions.napi) >= 10
}

/** The Node that was installed with Sayso, if its optional dependencies were. */
export function bundledNode(): string | undefined {
  const binary = process.platform === 'win32' ? 'node/bin/node.exe' : 'node/bin/node'
  return attempt(() => createRequire(join(packageRoot(), 'package.json')).resolve(binary))
}

/** A Node that can run the host: this one, or the one that was installed with Sayso. */
export function nodeForHost(): string {
  const node = canHostHere() ? process.execPath : bundledNode()
  if (node) return node
  throw new SaysoError(
    'ERR_NO_HOST',
    `The host needs Node 22.14 or later, and this is ${process.version}.`,
    'Upgrade Node, or install Sayso again with its optional dependencies, which bring Node 24.',
  )
}
