import { SaysoError } from '../../shared/contract/errors'
import type { ClientAdapter } from './adapter'
import { CLIENTS } from './list'

export const CLIENT_IDS: string[] = CLIENTS.map(({ id }) => id)

export function clientNamed(word: string | undefined): ClientAdapter {
  const client = CLIENTS.find(({ id }) => id === word?.toLowerCase())
  if (client) return client
  throw new SaysoError(
    'ERR_INPUT',
    `"${word}" is not a client that Sayso knows.`,
    `Name one of ${CLIENT_IDS.join(', ')}. For any other MCP client, \`sayso setup mcp\` prints the entry to paste.`,
  )
}
