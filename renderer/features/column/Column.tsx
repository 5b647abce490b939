import { ArrowLeft, Maximize2, Minimize2, SearchX, X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { originOf } from '../../../shared/cardKinds'
import { useCardView } from '../../state/cardViews'
import { isTyping, useKeys } from '../../state/keys'
import { closeCard, showWide, useIsWide, usePlace } from '../../state/navigation'
import { useAction } from '../../state/useAction'
import { useIsPhone } from '../../state/useMedia'
import { call } from '../../transport'
import { Empty, IconButton, ProblemNotice } from '../../ui'
import { SummaryPane } from '../summary/SummaryPane'
import { TeamBar } from '../team/TeamBar'
import { GoToTerminal } from '../terminals/GoToTerminal'
import { Decide } from './Decide'
import { moveOn } from './moveOn'
import { Snooze } from './Snooze'
import { Tabs } from './Tabs'
import './column.css'

/** Mounted anew for each card, so that nothing of one card's form reaches the next. */
export function Column({ cardId }: { cardId: string }): ReactNode {
  const tab = usePlace((place) => place.tab)
  const isPhone = useIsPhone()
  const isWide = useIsWide()
  const { data: view, problem } = useCardView(cardId)
  const isMissing = !view && problem?.code === 'ERR_NOT_FOUND'
  const snoozing = useAction()
  const column = useRef<HTMLElement>(null)

  // A card never opens while the person types, so moving the focus interrupts nothing.
  useEffect(() => column.current?.focus({ preventScroll: true }), [])

  useKeys({
    Escape: () => (isTyping() ? column.current?.focus() : isWide ? showWide(false) : closeCard()),
    w: () => showWide(!isWide),
  })

  async function snooze(until: number | null): Promise<void> {
    await call('snooze', { id: cardId, until })
    if (view && until !== null) moveOn(view.row, [view.row])
  }

  const actions = (
    <>
      {view && originOf(view.approval) && <GoToTerminal of={{ id: cardId }} />}
      {view?.row.status === 'waiting' && (
        <Snooze row={view.row} onSnooze={(until) => snoozing.run(() => snooze(until))} />
      )}
      <IconButton icon={X} label="Close" className="desk-only" onClick={closeCard} />
    </>
  )
  const decide = view && (
    <Decide view={view} isBesideReview={isWide} onAnswered={(cards) => moveOn(view.row, cards)} />
  )

  // The same element serves both layouts, so that turning a phone does not lose what is half typed.
  return (
    <section
      ref={column}
      role={isPhone || isWide ? 'main' : 'complementary'}
      className="column fill"
      tabIndex={-1}
      aria-label={`Card ${view?.row.ref ?? ''}`}
    >
      <div className="bar row">
        {(isPhone || isWide) && <h1 className="for-screen-readers">Card {view?.row.ref}</h1>}
        <IconButton icon={ArrowLeft} label="Back" className="phone-only" onClick={closeCard} />
        <Tabs current={tab} />
        <IconButton
          icon={isWide ? Minimize2 : Maximize2}
          label={isWide ? 'Back to the column' : "Review at the window's width"}
          className="desk-only"
          aria-keyshortcuts="W"
          onClick={() => showWide(!isWide)}
        />
        {!isWide && actions}
      </div>
      <ProblemNotice problem={snoozing.problem ?? (view || isMissing ? undefined : problem)} />
      {!isWide && <TeamBar view={view} />}
      <div id="card-panel" role="tabpanel" aria-labelledby={`tab-${tab}`} className="fill">
        {isMissing && (
          <Empty icon={SearchX} title="There is no such card">
            <p>The link may be old, or lead to a Session that you cannot see.</p>
          </Empty>
        )}
        {tab === 'decide' && decide}
        {view && tab === 'summary' && <SummaryPane view={view} isWide={isWide} />}
      </div>
      {isWide && (
        <div className="column-decision fill">
          <div className="bar row at-end">{actions}</div>
          <TeamBar view={view} />
          {decide}
        </div>
      )}
    </section>
  )
}
