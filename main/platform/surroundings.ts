import { homedir } from 'node:os'

/** What a program is started with. It is `process`, unless the host is working for another program. */
export type Surroundings = Pick<NodeJS.Process, 'env' | 'ppid'>

/** What `homedir()` gives a program that has this environment. */
export const userHome = (env: NodeJS.ProcessEnv): string =>
  (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir()
