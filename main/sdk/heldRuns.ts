import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '../platform/attempt'
import { dataFolder, readHostData, saveIfPossible } from '../platform/dataFolder'
import { isStillRunning, processInProc } from '../platform/terminals/processes'

// A conversation is held while `sayso acp` stands between its agent and an editor. The agent's own hooks may
// fire too, and know it by the same id. A variable would not do: it would also reach a client that the agent starts.

interface Hold {
  name: string
  pid: number
  started?: string
}

const folderOf = (env: NodeJS.ProcessEnv): string => join(dataFolder(env), 'runs')
const fileOf = (conversation: string): string =>
  `held-${conversation.replace(/[^\w-]/g, '_').slice(-150)}.json`

/** Holds a conversation under this name, until the function that it returns is called or this process ends. */
export function holdRun(conversation: string, name: string): () => void {
  const { pid, env } = process
  const hold: Hold = { name, pid, started: processInProc(pid)?.started }
  saveIfPossible(folderOf(env), fileOf(conversation), hold)
  return () => {
    if (readHostData<Hold>(folderOf(env), fileOf(conversation))?.pid === pid)
      attempt(() => rmSync(join(folderOf(env), fileOf(conversation))))
  }
}

/** The name of a conversation that is held, and nothing for any other. */
export function heldName(conversation: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const hold = readHostData<Hold>(folderOf(env), fileOf(conversation))
  return hold && isStillRunning(hold) ? hold.name : undefined
}
