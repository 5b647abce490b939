import { LIMITS } from '../../../../shared/contract/limits'
import { withoutPosition } from '../../../../shared/reference'
import type { PageFormat } from '../../../domain/pages/pageSource'
import { embedded, existing, isInCheckout } from '../../../evidence/checkoutFiles'
import { readPlainFile } from '../../../platform/plainFile'
import { formatOfName } from '../../../platform/readText'
import { decodePage } from './plainFile'

/** `source` is the file's text, or for an image a data: address. */
export interface Previewable {
  kind: 'preview'
  path: string
  /** What followed the file's name, such as `:42`. */
  position: string
  format: PageFormat | 'image' | 'text'
  source: string
}

type ReferencedFile =
  Previewable | { kind: 'reveal'; path: string; reason: string } | { kind: 'unavailable'; reason: string }

async function contentOf(
  path: string,
  bytes: Buffer,
): Promise<Pick<Previewable, 'format' | 'source'> | undefined> {
  const image = embedded(path, bytes)
  if (image) return { format: 'image', source: image }
  const source = await decodePage(path, bytes)
  if (source.includes('\0') || source.startsWith('%PDF-')) return undefined
  return { format: formatOfName(path) ?? 'text', source }
}

/** What can be done with a file that an agent named. Only one whose real path is in the checkout around `cwd` is read. */
export async function referencedFile(named: string, cwd?: string): Promise<ReferencedFile> {
  const whole = await existing(named)
  const path = whole ?? (await existing(withoutPosition(named)))
  if (!path) return { kind: 'unavailable', reason: `${named} is not on this machine.` }
  if (!cwd || !(await isInCheckout(path, cwd)))
    return { kind: 'reveal', path, reason: "It is outside the asker's repository." }
  const { bytes, problem } = await readPlainFile(path, LIMITS.summaryPageBytes)
  const content = bytes && (await contentOf(path, bytes))
  const position = whole ? '' : named.slice(withoutPosition(named).length)
  if (content) return { kind: 'preview', path, position, ...content }
  return { kind: 'reveal', path, reason: `It ${problem ?? 'is not text, Markdown, HTML or an image'}.` }
}
