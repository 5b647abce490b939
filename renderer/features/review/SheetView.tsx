import { ChevronLeft, Columns2, List, MessageSquarePlus, Rows2 } from 'lucide-react'
import { Fragment, type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react'
import { LIMITS } from '../../../shared/contract/limits'
import type { CardView } from '../../state/cardViews'
import { isTyping, pageKeys, undoIfWordsFollow, useKeys } from '../../state/keys'
import { showWide } from '../../state/navigation'
import { stored, useStored } from '../../state/stored'
import { Button, IconButton, Notice } from '../../ui'
import { CardTitle } from '../dock/CardTitle'
import { Outline } from './Outline'
import { type Entry, elementOf, outlineEntries } from './outlineEntries'
import { PartView } from './PartView'
import type { Sheet } from './parts'
import { SelectionButton } from './SelectionButton'
import { firstInView, isInView, partAt } from './spots'
import { useChoosing } from './useChoosing'
import { useComments } from './useComments'
import { useHasRoom } from './useHasRoom'
import { useSeen } from './useSeen'

/** Two columns of about 55 characters. */
const SPLIT_WIDTH = 920
/** The outline, and a unified diff beside it. */
const OUTLINE_WIDTH = 760

const prefersSplit = stored('splitDiffs', true)

interface SheetViewProps {
  view: CardView
  sheet: Sheet
  isWide: boolean
  /** Picks another sheet. */
  chips: ReactNode
  notices: ReactNode
  /** Draws the page in its frame, scrolled to the element with this id. */
  frame: (anchor?: string) => ReactNode
}

/** One sheet, with its outline and its tools. */
export function SheetView({ view, sheet, isWide, chips, notices, frame }: SheetViewProps): ReactNode {
  const { parts, label } = sheet
  const page = parts.find((part) => part.kind === 'page')
  const [root, scroller] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)]
  const entries = useMemo(() => outlineEntries(parts), [parts])
  const hasOutline = entries.length > (page ? 0 : 2) || (isWide && entries.length > 0)
  const isOutlineBeside = useHasRoom(root, OUTLINE_WIDTH) && isWide && hasOutline
  const [isOutlineOpen, setIsOutlineOpen] = useState(false)
  const maySplit =
    useHasRoom(scroller, SPLIT_WIDTH) && parts.some((part) => part.kind === 'file' && part.change)
  const isSplit = useStored(prefersSplit) && maySplit
  const [anchor, setAnchor] = useState<string>()
  const [seen, toggleSeen] = useSeen(`${view.row.id} ${view.row.version} ${label}`)
  const { notes, unplaced, mayComment, isFull, comment } = useComments(view, sheet)
  const { listeners, chooseCurrent } = useChoosing(scroller, comment)
  const takesComments = mayComment && (!page || hasOutline)

  // So that the arrows and Page Down move in the review, and not in the list behind it.
  useEffect(() => {
    if (isWide && !isTyping()) scroller.current?.focus({ preventScroll: true })
  }, [isWide])

  const go = useCallback(
    (entry: Entry): void => {
      setIsOutlineOpen(false)
      setAnchor(page?.headings[entry.spot ?? 0]?.id)
      if (!scroller.current) return
      elementOf(entry, scroller.current)?.scrollIntoView()
      scroller.current.focus({ preventScroll: true })
    },
    [page],
  )

  function commentOnHeading(entry: Entry): void {
    const { part, spot = 0 } = entry
    go(entry)
    comment({ part, first: spot, last: spot })
  }

  function offerHeadings(): void {
    setIsOutlineOpen(true)
    requestAnimationFrame(() => root.current?.querySelector<HTMLElement>('.review-entry .button')?.focus())
  }

  function toggleSeenByKey(): void {
    const [within, focused] = [scroller.current, document.activeElement?.closest('[data-part]')]
    if (!within) return
    const part = partAt(focused && isInView(focused, within) ? focused : firstInView(within))
    if (parts[part]?.kind !== 'file' || !parts[part].path) return
    within.focus({ preventScroll: true })
    toggleSeen(part)
    undoIfWordsFollow(() => toggleSeen(part))
  }

  const startComment = page ? offerHeadings : chooseCurrent
  useKeys({
    c: takesComments ? startComment : undefined,
    v: toggleSeenByKey,
    ...(page ? {} : pageKeys(() => scroller.current)),
  })

  const hasOwnTitle = parts[0]?.kind === 'markdown' && parts[0].text.startsWith('# ')
  const showsOutline = isOutlineBeside || isOutlineOpen
  return (
    <div ref={root} className="review fill" data-outline={isOutlineBeside} data-comments={mayComment}>
      <div className="review-tools row">
        {hasOutline && !isOutlineBeside && (
          <Button kind="quiet" aria-expanded={isOutlineOpen} onClick={() => setIsOutlineOpen(!isOutlineOpen)}>
            <List aria-hidden /> <span className="review-label">Outline</span>
          </Button>
        )}
        {chips}
        {maySplit && (
          <IconButton
            icon={isSplit ? Rows2 : Columns2}
            label={isSplit ? 'Show changes in one column' : 'Show old beside new'}
            onClick={() => prefersSplit.set(!isSplit)}
          />
        )}
        {takesComments && (
          <Button
            kind="quiet"
            className="review-comment"
            aria-keyshortcuts="C"
            onMouseDown={(press) => press.preventDefault()}
            onClick={startComment}
          >
            <MessageSquarePlus aria-hidden /> <span className="review-label">Comment</span>
            <kbd className="desk-only" aria-hidden>
              C
            </kbd>
          </Button>
        )}
      </div>
      {showsOutline && (
        <nav className="review-outline" aria-label="Outline">
          {isOutlineBeside && (
            <Button kind="quiet" className="review-back" onClick={() => showWide(false)}>
              <ChevronLeft aria-hidden /> Back
            </Button>
          )}
          <Outline
            {...{ entries, parts, seen, scroller }}
            onGo={go}
            onComment={page && mayComment ? commentOnHeading : undefined}
          />
        </nav>
      )}
      <div className="summary-pane fill">
        {notices}
        {isFull && (
          <Notice tone="wait">An answer takes {LIMITS.comments} comments. Remove one to add another.</Notice>
        )}
        {page ? (
          <>
            {frame(anchor)}
            <div className="review-page-notes">
              {unplaced}
              {notes.get(0)?.map(({ key, node }) => (
                <Fragment key={key}>{node}</Fragment>
              ))}
            </div>
          </>
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
          <div ref={scroller} className="review-sheet" tabIndex={0} {...listeners}>
            {!isWide && !hasOwnTitle && (
              <div className="card-head">
                <CardTitle as="h2" row={view.row} />
              </div>
            )}
            {unplaced}
            {parts.map((part, index) => (
              <PartView
                key={index}
                part={part}
                index={index}
                notes={notes.get(index)}
                isSplit={isSplit}
                isSeen={seen.includes(index)}
                onSeen={toggleSeen}
              />
            ))}
            {mayComment && <SelectionButton scroller={scroller} onClick={chooseCurrent} />}
          </div>
        )}
      </div>
    </div>
  )
}
