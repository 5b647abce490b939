import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { type Fields, fieldsOf } from '../../../shared/json'
import { attempt } from '../../platform/attempt'
import { userHome } from '../../platform/userFolders'

export const copilotFolder = (env: NodeJS.ProcessEnv): string =>
  resolve(env.COPILOT_HOME || join(userHome(env), '.copilot'))

export const transcriptPathOf = (conversation: string, env: NodeJS.ProcessEnv): string =>
  join(copilotFolder(env), 'session-state', conversation, 'events.jsonl')

/** One of its settings files, which may have comments. One that is missing or has a mistake holds nothing. */
export async function settingsIn(path: string): Promise<Fields> {
  // The host reads these too, and must not wait on a pipe.
  const bytes = attempt(() => statSync(path).isFile() && readFileSync(path))
  if (!bytes) return {}
  const text = (await import('../../platform/decodeText')).decodeText(bytes)
  const plain: unknown = attempt(() => JSON.parse(text))
  if (plain) return fieldsOf(plain)
  const { valueAt } = await import('../../platform/jsonEdit')
  return fieldsOf(attempt(() => valueAt(text, [])))
}

export const jsonFilesIn = (folder: string): string[] =>
  (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folder, name))
