import { FileSearch } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ShownCard } from '../../../shared/cardKinds'
import type { Evidence } from '../../../shared/contract/evidence'
import { evidenceDigest } from '../../../shared/evidence'
import { withMarks } from '../../../shared/text'
import { openCard } from '../../state/navigation'
import { Button, Marked } from '../../ui'

const SHORT_SCRIPT = { lines: 3, characters: 240 }

/** A script that is all of the evidence, and as quick to read as a line about it. */
function shortScript({ evidence = [], gathered }: ShownCard): Evidence | undefined {
  const [only] = evidence
  if (evidence.length !== 1 || only?.kind !== 'script' || only.cut || gathered?.reportedBy) return undefined
  const text = only.text.trimEnd()
  const isShort = text.length <= SHORT_SCRIPT.characters && text.split('\n').length <= SHORT_SCRIPT.lines
  return text && isShort ? { ...only, text } : undefined
}

/** What there is to review, in one line, with the way to it. */
export function EvidenceLine({ card }: { card: ShownCard }): ReactNode {
  const isOpenPlan = card.kind === 'plan' && card.status === 'waiting'
  const digest = evidenceDigest(card) || (isOpenPlan && 'You can comment on any line')
  if (!digest) return null
  const script = shortScript(card)
  return (
    <div className="one-column">
      <p className="row evidence-line">
        <FileSearch aria-hidden />
        <span className="grow">{withMarks(script?.title ?? digest)}</span>
        <Button kind="link" onClick={() => openCard(card.id, 'summary', true)}>
          Review
        </Button>
      </p>
      {script && (
        <div className="evidence-script">
          <Marked as="p" className="as-typed mono" text={script.text} />
          <Marked as="p" className="dim small" text={script.note} />
        </div>
      )}
    </div>
  )
}
