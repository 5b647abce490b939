import type { PublicCard } from './contract/card'
import type { Seals } from './contract/evidence'
import type { ToolCall } from './toolCall'

export type WithEvidence = Pick<PublicCard, 'evidence' | 'gathered'>

export const mayHaveEvidence = ({ kind }: ToolCall): boolean => kind === 'shell' || kind === 'edit'

/** The evidence in one line, such as "3 commits, 5 files, +40 −2". */
export function evidenceDigest({ evidence = [], gathered }: WithEvidence): string | undefined {
  const briefs = evidence.flatMap(({ brief }) => brief ?? []).join(', ')
  const isCut = evidence.some(({ cut }) => cut)
  if (!briefs) return isCut ? 'The evidence could not be gathered' : undefined
  const remarks = [
    isCut && 'incomplete',
    gathered?.reportedBy && `reported by ${gathered.reportedBy}`,
  ].filter(Boolean)
  return remarks.length > 0 ? `${briefs} (${remarks.join('; ')})` : briefs
}

/** Who vouches for the evidence. `time` words the moment at which it was gathered. A `knownFolder` goes unsaid. */
export function evidenceSource(
  { gathered }: WithEvidence,
  time: (iso: string) => string,
  knownFolder?: string,
): string | undefined {
  if (!gathered) return undefined
  const where = gathered.folder === knownFolder ? '' : `, in ${gathered.folder}`
  return gathered.reportedBy
    ? `As reported by ${gathered.reportedBy} at ${time(gathered.at)}, in ${gathered.folder}. Sayso could not check it.`
    : `Read from the checkout by Sayso at ${time(gathered.at)}${where}.`
}

/** Whether the facts differ from those that were read. What could not be read then binds nothing. */
export function haveChanged(read: Seals = [], now: Seals = []): boolean {
  const isGone = read.some((seal) => seal !== null && !now.includes(seal))
  return isGone || (!read.includes(null) && now.some((seal) => !read.includes(seal)))
}
