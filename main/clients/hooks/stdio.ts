import { readSync, writeSync } from 'node:fs'
import { LIMITS } from '../../../shared/contract/limits'
import type { Reply } from '../adapter'

export type Output = { stdout: string; stderr: string; exitCode: number }

// Making one of process's streams costs a hook about as much as its request does.
// So they are used only for what is left when a descriptor will not block.

const CHUNK_BYTES = 64 * 1024

const wouldBlock = (cause: unknown): boolean => Object(cause).code === 'EAGAIN'

/** It stops soon after the limit of a request. */
export async function readInput(): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  const isOverAfter = (chunk: Buffer): boolean => {
    chunks.push(chunk)
    size += chunk.length
    return chunk.length === 0 || size > LIMITS.requestBytes
  }
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
    while (!isOverAfter(Buffer.from(buffer.subarray(0, readSync(0, buffer)))));
  } catch (cause) {
    if (wouldBlock(cause)) for await (const chunk of process.stdin) if (isOverAfter(chunk)) break
  }
  return inputText(Buffer.concat(chunks))
}

export const inputText = (bytes: Buffer): string => bytes.toString().replace(/^\uFEFF/, '')

/** A reply as the client reads it. */
export function outputOf({ stdout, stderr, exitCode = 0 }: Reply): Output {
  return {
    stdout: stdout ? `${JSON.stringify(stdout)}\n` : '',
    stderr: stderr ? `${stderr}\n` : '',
    exitCode,
  }
}

/** It rejects if the client has gone, so that nothing is acknowledged which it never got. */
export async function write(to: 'stdout' | 'stderr', text: string): Promise<void> {
  let rest = Buffer.from(text)
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(to === 'stdout' ? 1 : 2, rest))
  } catch (cause) {
    if (!wouldBlock(cause)) throw cause
    await new Promise((resolve, reject) =>
      process[to].write(rest, (error) => (error ? reject(error) : resolve(error))),
    )
  }
}
