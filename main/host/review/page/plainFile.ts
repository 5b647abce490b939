import { hash } from 'node:crypto'
import { LIMITS } from '../../../../shared/contract/limits'
import type { PageSource } from '../../../domain/pages/pageSource'
import { decodeText } from '../../../platform/decodeText'
import { NOT_PLAIN, readPlainFile, tooLarge } from '../../../platform/plainFile'
import { formatOfName } from '../../../platform/readText'

export const TOO_LARGE: string = tooLarge(LIMITS.summaryPageBytes)

export function digestOf(content: Buffer | string): string {
  return hash('sha256', content)
}

export async function decodePage(path: string, bytes: Buffer): Promise<string> {
  if (formatOfName(path) !== 'html') return decodeText(bytes)
  // With the tables of every encoding that a page may declare.
  return (await import('../../../platform/decodeHtml')).decodeHtml(bytes)
}

const FORMAT_NAMES = { html: 'HTML', markdown: 'Markdown', patch: 'patch' }

/** A page, or why there is none. `digest` is there whenever the file could be read. */
export type PageFile = { digest?: string } & (
  | { page: PageSource; problem?: undefined }
  | { page?: undefined; problem: string }
)

export async function readPageFile(path: string): Promise<PageFile> {
  const format = formatOfName(path)
  if (!format) return { problem: 'is not an HTML, Markdown or patch file' }
  const notPlain = `is not a plain ${FORMAT_NAMES[format]} file`
  const { bytes, problem } = await readPlainFile(path, LIMITS.summaryPageBytes)
  if (!bytes) return { problem: problem === NOT_PLAIN ? notPlain : problem }
  const [source, digest] = [await decodePage(path, bytes), digestOf(bytes)]
  if (source.includes('\0')) return { problem: notPlain, digest }
  return source.trim() ? { page: { format, source }, digest } : { problem: 'is empty', digest }
}
