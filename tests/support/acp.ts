import { readFileSync } from 'node:fs'
import type { Readable, Writable } from 'node:stream'
import { vi } from 'vitest'

const CAPTURED = readFileSync('tests/cases/acp-messages.json', 'utf8')

/** A message that a real agent sent, from the folder `cwd`. */
export const capturedAcp = (name: string, cwd = '/home/dev/project') =>
  JSON.parse(CAPTURED.replaceAll('/home/dev/project', cwd))[name]

/** Plays an editor or an agent by hand, a line at a time. */
export function playSide(from: Readable, to: Writable) {
  const chunks: Buffer[] = []
  from.on('data', (chunk) => chunks.push(chunk))
  const bytes = () => Buffer.concat(chunks)
  const messages = (): any[] =>
    bytes()
      .toString()
      .split('\n')
      .slice(0, -1)
      .flatMap((line) => (line.startsWith('{') || line.startsWith('[') ? JSON.parse(line) : []))
  const taken = new Set<number>()
  /** The first message that fits, and has not been given before. */
  const next = (fits: (message: any) => boolean, timeout = 10_000) =>
    vi.waitFor(
      () => {
        const all = messages()
        const at = all.findIndex((message, index) => !taken.has(index) && fits(message))
        if (at < 0) throw new Error(`Nothing fits ${fits} in:\n${bytes().toString().slice(-3000)}`)
        taken.add(at)
        return all[at]
      },
      { timeout, interval: 5 },
    )
  return {
    bytes,
    messages,
    next,
    write: (raw: string | Buffer) => to.write(raw),
    send: (message: object) => to.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`),
    gets: (method: string, timeout?: number) => next((message) => message.method === method, timeout),
    answerTo: (id: unknown, timeout?: number) =>
      next((message) => !message.method && message.id === id, timeout),
    end: (last?: string | Buffer) => to.end(last),
  }
}
