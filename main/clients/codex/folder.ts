import { join, resolve } from 'node:path'
import { userHome } from '../../platform/userFolders'

export const codexFolder = (env: NodeJS.ProcessEnv = process.env, cwd = '.'): string =>
  resolve(cwd, env.CODEX_HOME || join(userHome(env), '.codex'))
