import { basename, join } from 'node:path'
import { lastJsonLines } from '../../platform/jsonLines'
import { codexFolder } from './folder'

const LOOK_BYTES = 32 * 1024

/** What Codex titles the terminal of a conversation, once that has a name. */
export function terminalTitle(conversation: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  const index = join(codexFolder(env, cwd), 'session_index.jsonl')
  for (const { id, thread_name } of lastJsonLines(index, LOOK_BYTES)) {
    if (id === conversation && typeof thread_name === 'string') return `${thread_name} | ${basename(cwd)}`
  }
  return undefined
}
