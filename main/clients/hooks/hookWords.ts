import type { ClientAdapter } from '../adapter'
import { CLIENTS } from '../list'

/** Reads the arguments of `sayso`, if they are those of a hook line that setup writes. */
export function readHookWords([command, id, ...flags]: string[]):
  | { client: ClientAdapter; wake: boolean }
  | undefined {
  const client = command === 'hook' ? CLIENTS.find((each) => each.id === id) : undefined
  const wake = flags.join() === '--wake'
  return client && (wake || flags.length === 0) ? { client, wake } : undefined
}
