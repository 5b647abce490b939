import { closeSync, constants, openSync, readSync, statSync } from 'node:fs'
import { type Fields, isFields } from '../../shared/json'
import { attempt } from './attempt'

// For files of one JSON object a line that another program is still writing, and that can be of any size.
// Nothing here throws: a file that cannot be read has no lines, and a line that is cut or malformed is skipped.

const LOOK_BYTES = 2 * 1024 * 1024
/** Most readers want only the last few lines, and some come with every tool call. */
const FIRST_LOOK_BYTES = 64 * 1024
const NEWLINE = 0x0a

const sizeOf = (path: string): number => attempt(() => statSync(path).size) ?? 0

function bytesBetween(path: string, start: number, end: number): Buffer {
  function read(): Buffer {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    try {
      const bytes = Buffer.allocUnsafe(end - start)
      return bytes.subarray(0, readSync(file, bytes, { position: start }))
    } finally {
      closeSync(file)
    }
  }
  return attempt(read) ?? Buffer.alloc(0)
}

/** Up to `limitBytes` from one end of a file. */
export function bytesAt(edge: 'start' | 'end', path: string, limitBytes: number): Buffer {
  const size = sizeOf(path)
  const length = Math.min(size, limitBytes)
  return edge === 'start' ? bytesBetween(path, 0, length) : bytesBetween(path, size - length, size)
}

function* linesFrom(edge: 'start' | 'end', bytes: Buffer): Generator<Buffer> {
  for (let rest = bytes; rest.length > 0; ) {
    const at = edge === 'start' ? rest.indexOf(NEWLINE) : rest.lastIndexOf(NEWLINE)
    if (at < 0) return yield rest
    const [before, after] = [rest.subarray(0, at), rest.subarray(at + 1)]
    yield edge === 'start' ? before : after
    rest = edge === 'start' ? after : before
  }
}

function* parsed(edge: 'start' | 'end', bytes: Buffer): Generator<Fields> {
  const utf8 = new TextDecoder()
  for (const line of linesFrom(edge, bytes)) {
    // A long run of lines that are no objects would otherwise cost a thrown error each.
    const value: unknown = line.includes('{') && attempt(() => JSON.parse(utf8.decode(line)))
    if (isFields(value)) yield value
  }
}

/** The objects in the last `limitBytes` of a file, newest first. Each is parsed only when it is taken. */
export function* lastJsonLines(path: string, limitBytes: number = LOOK_BYTES): Generator<Fields> {
  const size = sizeOf(path)
  const start = Math.max(0, size - limitBytes)
  const near = Math.max(start, size - FIRST_LOOK_BYTES)
  const last = bytesBetween(path, near, size)
  // The line that the first look begins in is left to the second.
  const cut = last.indexOf(NEWLINE) + 1 || last.length
  yield* parsed('end', last.subarray(cut))
  yield* parsed('end', bytesBetween(path, start, near + cut))
}

/** The objects in the first `limitBytes` of a file, oldest first. */
export function firstJsonLines(path: string, limitBytes: number = LOOK_BYTES): Generator<Fields> {
  return parsed('start', bytesAt('start', path, limitBytes))
}
