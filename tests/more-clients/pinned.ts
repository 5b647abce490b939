import { existsSync } from 'node:fs'
import { resolve } from 'node:path'

export const SYSTEM = `${process.platform}-${process.arch}`

/** A file of the clients that this folder's package.json pins. */
export function pinned(file: string) {
  const path = resolve('tests/more-clients/node_modules', file)
  if (!existsSync(path)) throw new Error('Run `npm ci --ignore-scripts --prefix tests/more-clients` first.')
  return path
}
