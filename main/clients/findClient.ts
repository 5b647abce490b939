import { homedir } from 'node:os'
import { join } from 'node:path'
import { foldersOnPath } from '../platform/environment'
import { installFolders, programIn } from '../platform/findProgram'
import type { ClientAdapter } from './adapter'

/** Looks on the PATH, then where installers put it. */
export function findClient({ program }: ClientAdapter): string | undefined {
  const folders = [
    ...foldersOnPath(process.env).filter(Boolean),
    ...(program.folders ?? []).map((folder) => join(homedir(), folder)),
    ...installFolders(homedir(), process.env),
  ]
  return programIn(folders, program.name)
}
