import { useMemo } from 'react'
import type { SummaryFacts } from '../../../shared/contract/summary'
import { evidenceSource } from '../../../shared/evidence'
import { diffBlocks } from '../../../shared/views/files'
import type { CardView } from '../../state/cardViews'
import type { Problem } from '../../state/problem'
import { momentInWords } from '../../state/time'
import { useLoaded } from '../../state/useLoaded'
import { call } from '../../transport'
import { Marked, Notice } from '../../ui'
import { LONGEST_FORMATTED } from '../../ui/Markdown'
import { isDetailReviewed } from '../summary/isDetailReviewed'
import { commandParts, evidenceParts, markdownPart, type Part, patchParts, type Sheet } from './parts'
import { Source } from './Source'
import { changedSheet } from './secondTry/changedSheet'

const HAS_PICTURES = /!\[|mermaid/i

/** Says who read the evidence. */
function vouching({ approval, sessionFolder }: CardView): Part[] {
  const { evidence = [], gathered } = approval
  const source = evidenceSource(approval, (at) => momentInWords(Date.parse(at), Date.now()), sessionFolder)
  const vouched = gathered?.reportedBy ? (
    <Notice tone="wait">
      <Marked text={source} />
    </Notice>
  ) : (
    <Marked as="p" className="dim small" text={source} />
  )
  return evidence.length > 0 ? [{ kind: 'other', node: vouched }] : []
}

function gatheredParts(view: CardView): Part[] {
  const { approval, call } = view
  const { evidence = [] } = approval
  const hasDiff = evidence.some(({ kind, text }) => kind === 'diff' && text)
  const edits = call?.kind === 'edit' && !hasDiff ? call.files.flatMap(diffBlocks) : []
  return [
    ...vouching(view),
    ...evidence.flatMap(evidenceParts),
    ...edits.flatMap((block): Part[] => (block.kind === 'diff' ? [{ ...block, kind: 'file' }] : [])),
    ...(call?.kind === 'shell' ? commandParts(call.command) : []),
  ]
}

/** The asker's Markdown or patch, if Sayso draws it itself. */
function pageParts({ approval }: CardView, { page, pictures }: Partial<SummaryFacts> = {}): Part[] {
  if (page?.format === 'patch')
    return [...patchParts(page.source), { kind: 'other', node: <Source text={page.source} /> }]
  const isDrawn = page && page.source.length <= LONGEST_FORMATTED
  return isDrawn ? [markdownPart(page.source, { path: approval.summary?.path, pictures })] : []
}

interface Sheets {
  /** Undefined while the page is being prepared. */
  sheets?: Sheet[]
  facts?: SummaryFacts
  problem?: Problem
}

/** All that there is to read of a card. What the card itself holds shows without waiting for the host. */
export function useSheets(view: CardView): Sheets {
  const { id, version, status, detail = '', summary, answer } = view.approval
  // The evidence is of the action as it was asked. Sayso's own page sets the edited one beside it.
  const wasEdited = answer?.input !== undefined
  // A version never changes, though its view is fetched again whenever its row does.
  const gathered = useMemo(() => (wasEdited ? [] : gatheredParts(view)), [id, version, wasEdited])
  const hasDetail = isDetailReviewed(view.approval)
  const needsPage = summary !== undefined || (gathered.length === 0 && !hasDetail)
  const { data: facts, problem } = useLoaded(id, async () =>
    needsPage || HAS_PICTURES.test(detail) ? call('summaryFacts', { id }) : undefined,
  )

  const own = useMemo(() => {
    if (needsPage && !facts && !problem) return undefined
    const page = pageParts(view, facts)
    const parts = [
      ...page,
      ...(hasDetail ? [markdownPart(detail, { pictures: facts?.pictures })] : []),
      ...gathered,
    ]
    const isFramed = facts && page.length === 0 && (facts.source === 'asker' || parts.length === 0)
    const comments = answer?.comments?.map((comment) => ({ ...comment, heading: `${answer.by.name} · sent` }))
    const sheets: Sheet[] = []
    if (isFramed)
      sheets.push({ label: 'Page', parts: [{ kind: 'page', headings: facts.headings }], comments })
    if (parts.length > 0) sheets.push({ label: isFramed ? 'Evidence' : 'All', parts, comments })
    return sheets
  }, [gathered, status, facts, problem])

  // Once the card is answered, what matters is what was decided on.
  const isOpen = status === 'waiting'
  const changed = useMemo(
    () => (isOpen ? changedSheet(view, vouching(view)) : undefined),
    [id, version, isOpen],
  )
  return { sheets: changed ? [changed, ...(own ?? [])] : own, facts, problem }
}
