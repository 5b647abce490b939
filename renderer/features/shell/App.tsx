import { LoaderCircle, TriangleAlert } from 'lucide-react'
import { type ReactNode, useCallback, useDeferredValue, useEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useInbox } from '../../state/inbox'
import { useKeys } from '../../state/keys'
import { goTo, openCard, useIsWide, usePlace } from '../../state/navigation'
import { useIsPhone } from '../../state/useMedia'
import { Button, Empty, ErrorBoundary, onFirstUse, Pane, ProblemNotice } from '../../ui'
import { Approvals } from '../approvals/Approvals'
import { useOpenOnArrival } from '../column/useOpenOnArrival'
import { History } from '../history/History'
import { SEARCH_BOX } from '../history/HistoryPane'
import { KeyList } from './KeyList'
import { Sidebar } from './Sidebar'
import { SignedOut } from './SignedOut'
import { SwitchPerson } from './SwitchPerson'
import { Toasts } from './Toasts'
import './shell.css'

const Column = onFirstUse(async () => (await import('../column/Column')).Column)
const Session = onFirstUse(async () => (await import('../session/Session')).Session)
const AgentsScreen = onFirstUse(async () => (await import('../agents/AgentsScreen')).AgentsScreen)
const Activity = onFirstUse(async () => (await import('../activity/Activity')).Activity)
const Settings = onFirstUse(async () => (await import('../settings/Settings')).Settings)
const RulesScreen = onFirstUse(async () => (await import('../rules/RulesScreen')).RulesScreen)

const BROKEN = (
  <Empty icon={TriangleAlert} title="This could not be shown">
    <p>Your cards and drafts are safe.</p>
    <Button onClick={() => location.reload()}>Reload</Button>
  </Empty>
)

function search(): void {
  if (usePlace.getState().screen !== 'activity') flushSync(() => goTo('history'))
  document.getElementById(SEARCH_BOX)?.focus()
}

export function App(): ReactNode {
  const { screen, session, cardId, tab } = usePlace()
  const connection = useInbox((inbox) => inbox.connection)
  const othersLink = useInbox((inbox) => inbox.othersLink)
  const hasInbox = useInbox((inbox) => inbox.epoch > 0)
  const isPhone = useIsPhone()
  const isWide = useIsWide()
  const [showsKeys, setShowsKeys] = useState(false)
  const showKeys = useCallback(() => setShowsKeys(true), [])
  const shownId = hasInbox ? cardId : undefined
  useKeys({ '/': search, '?': showKeys })
  // The list is drawn first. These follow unasked, so that they open at once, and while the host is away too.
  const isDrawn = useDeferredValue(hasInbox)
  useEffect(() => {
    if (isDrawn) for (const part of [Column, Session, AgentsScreen, Activity]) part.preload()
  }, [isDrawn])
  useFocusAfterColumn(shownId !== undefined)
  // On a phone a card is the whole screen, and would come under the thumb.
  useOpenOnArrival(screen === 'approvals' && !isPhone)
  if (connection === 'signedOut') return <SignedOut />
  if (othersLink) return <SwitchPerson {...othersLink} />

  const pane = shownId ? 'column' : screen === 'menu' ? 'menu' : 'screen'
  return (
    <div className="app" data-pane={pane} data-screen={screen} data-wide={isWide && hasInbox}>
      <Sidebar isWholePage={isPhone && pane === 'menu'} onShowKeys={showKeys} />
      <main className="screen fill">
        <ErrorBoundary key={`${screen} ${session}`} fallback={BROKEN}>
          <CurrentScreen />
        </ErrorBoundary>
      </main>
      {shownId && (
        <ErrorBoundary key={shownId} fallback={BROKEN}>
          <Column cardId={shownId} />
        </ErrorBoundary>
      )}
      <section className="overlay" aria-label="Notices">
        <div role="status">
          {connection === 'reconnecting' && hasInbox && (
            <p className="reconnecting tone-wait">Reconnecting… Nothing you type is lost.</p>
          )}
        </div>
        <Toasts showCard={openCard} except={tab === 'decide' || isWide ? shownId : undefined} />
      </section>
      {showsKeys && <KeyList onClose={() => setShowsKeys(false)} />}
    </div>
  )
}

/** When the column goes, focus returns to the card's row or to the dock, unless the person has put it elsewhere. */
function useFocusAfterColumn(isOpen: boolean): void {
  const wasOpen = useRef(isOpen)
  useEffect(() => {
    if (wasOpen.current && !isOpen && document.activeElement === document.body) {
      document.querySelector<HTMLElement>('[data-returns-focus]')?.focus()
    }
    wasOpen.current = isOpen
  }, [isOpen])
}

function CurrentScreen(): ReactNode {
  const screen = usePlace((place) => place.screen)
  const session = usePlace((place) => place.session)
  const hasInbox = useInbox((inbox) => inbox.epoch > 0)
  if (screen === 'settings') return <Settings />
  if (!hasInbox) return <Connecting />

  if (screen === 'agents') return <AgentsScreen />
  if (screen === 'rules') return <RulesScreen />
  if (screen === 'history') return <History />
  if (screen === 'activity') return <Activity />
  return session === undefined ? <Approvals /> : <Session name={session} />
}

function Connecting(): ReactNode {
  const hasFailed = useInbox((inbox) => inbox.connection === 'reconnecting')
  const problem = useInbox((inbox) => inbox.problem)
  return (
    <Pane title="Sayso">
      {hasFailed && (
        <Empty icon={LoaderCircle} title="Waiting for Sayso">
          <p>This page keeps trying, and carries on by itself.</p>
          <ProblemNotice problem={problem} />
        </Empty>
      )}
    </Pane>
  )
}
