import { createInterface } from 'node:readline'
import { type Fields, fieldsOf } from '../../../shared/json'
import { endProgram, startProgram } from '../../platform/startProgram'

const PATIENCE_MS = 20_000

export const clientInfo: Fields = { name: 'sayso-doctor', version: '1' }

/** Starts a JSON-RPC server on stdio, and gives the result of the last request, or nothing if none comes. */
export async function askServer(
  { command, args }: { command: string; args: string[] },
  messages: Fields[],
): Promise<Fields | undefined> {
  const server = startProgram(command, args)
  const impatience = setTimeout(endProgram, PATIENCE_MS, server)
  server.stderr.resume()
  server.on('error', () => {})
  server.stdin.on('error', () => {})
  server.stdin.write(
    messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''),
  )
  try {
    for await (const line of createInterface(server.stdout)) {
      const { id, result } = line.startsWith('{') ? fieldsOf(JSON.parse(line)) : {}
      if (id === messages.at(-1)?.id) return result === undefined ? undefined : fieldsOf(result)
    }
    return undefined
  } finally {
    clearTimeout(impatience)
    server.stdin.end()
    endProgram(server)
    server.stderr.destroy()
  }
}
