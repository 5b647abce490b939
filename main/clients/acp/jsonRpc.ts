import { type Fields, isFields } from '../../../shared/json'
import { attempt } from '../../platform/attempt'

export type RequestId = string | number

export const CANCEL_REQUEST = '$/cancel_request'
export const REQUEST_CANCELLED = -32800

/** A message's id, unless it has none or a number too large to be written back the same. */
export const idOf = ({ id }: Fields): RequestId | undefined =>
  typeof id === 'string' || Number.isSafeInteger(id) ? (id as RequestId) : undefined

export const isResponse = (message: Fields): boolean =>
  message.method === undefined && ('result' in message || 'error' in message)

export const rpc = (fields: object): Fields => ({ jsonrpc: '2.0', ...fields })

/** Whether a message goes on. `whole` is what to send if it is to go on later. */
export type Sift = (message: Fields, whole: Buffer | Fields) => boolean | Promise<boolean>

/** What is left of a line once `sift` has seen each of its messages: the very bytes, unless it kept one back. */
export async function sifted(line: Buffer, sift: Sift): Promise<Buffer | unknown[] | undefined> {
  // As leniently as any peer might read it, so that an odd byte takes no request past the rules.
  const parsed: unknown = attempt(() => JSON.parse(line.toString().trim()))
  if (isFields(parsed)) return (await sift(parsed, line)) ? line : undefined
  if (!Array.isArray(parsed)) return line
  const left: unknown[] = []
  for (const each of parsed) if (!isFields(each) || (await sift(each, each))) left.push(each)
  if (left.length === parsed.length) return line
  return left.length > 0 ? left : undefined
}
