import type { ComponentProps, ReactNode } from 'react'
import { goTo, usePlace } from '../../state/navigation'
import { Pane } from '../../ui'
import './history.css'

export const SEARCH_BOX = 'history-search'

export function SearchBox(props: ComponentProps<'input'>): ReactNode {
  return (
    <input
      id={SEARCH_BOX}
      type="search"
      className="input history-search"
      aria-keyshortcuts="/"
      maxLength={500}
      {...props}
    />
  )
}

const LISTS = [
  ['history', 'Cards'],
  ['activity', 'Activity'],
] as const

/** The frame that History's two lists share. */
export function HistoryPane({ bar, children }: { bar?: ReactNode; children: ReactNode }): ReactNode {
  const current = usePlace((place) => place.screen)
  const lists = (
    <div className="tabs history-lists">
      {LISTS.map(([screen, label]) => (
        <button key={screen} type="button" aria-current={screen === current} onClick={() => goTo(screen)}>
          {label}
        </button>
      ))}
    </div>
  )
  return (
    <Pane
      title="History"
      bar={
        <>
          {lists}
          {bar}
        </>
      }
    >
      {children}
    </Pane>
  )
}
