import type { IncomingMessage } from 'node:http'
import { messageOf, SaysoError } from '../../../shared/contract/errors'
import { LIMITS, sizeInWords } from '../../../shared/contract/limits'

const utf8 = new TextDecoder('utf-8', { fatal: true })

/** Reads a request's JSON, and refuses it as soon as it passes a limit. */
export async function readJson(request: IncomingMessage, limit: number): Promise<unknown> {
  if (Number(request.headers['content-length']) > limit) throw tooLarge(limit)
  const body = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = []
    const isTooDeep = depthCheck()
    let size = 0
    const take = (chunk: Buffer): void => {
      size += chunk.length
      chunks.push(chunk)
      if (size <= limit && !isTooDeep(chunk)) return
      request.off('data', take)
      chunks.length = 0
      reject(size > limit ? tooLarge(limit) : tooDeep())
    }
    request.on('data', take)
    request.on('end', () => resolve(Buffer.concat(chunks)))
    request.on('error', reject)
  })
  try {
    return body.length === 0 ? {} : JSON.parse(utf8.decode(body))
  } catch (cause) {
    throw new SaysoError(
      'ERR_INPUT',
      `The request's body is not JSON: ${messageOf(cause)}`,
      'Send one JSON object, in UTF-8.',
    )
  }
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}')

/** Follows the nesting from chunk to chunk, without parsing. */
export function depthCheck(): (chunk: Buffer) => boolean {
  let depth = 0
  let inString = false
  let escaped = false
  return (chunk) => {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index]
      if (escaped) escaped = false
      else if (byte === QUOTE) inString = !inString
      else if (inString) escaped = byte === BACKSLASH
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--
      else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > LIMITS.jsonDepth) return true
    }
    return false
  }
}

function overLimit(what: string, limit: string | number, next: string): SaysoError {
  return new SaysoError('ERR_TOO_LARGE', `${what} is over the limit of ${limit}.`, next)
}

const tooLarge = (limit: number): SaysoError =>
  overLimit('The request', sizeInWords(limit), 'Send less, and link to the rest.')
const tooDeep = (): SaysoError =>
  overLimit("The request's JSON depth", LIMITS.jsonDepth, 'Send flatter JSON.')
