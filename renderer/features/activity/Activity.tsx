import { ListChecks, SearchX } from 'lucide-react'
import { type ReactNode, type RefObject, useEffect, useRef, useState } from 'react'
import type { PersonResult } from '../../../shared/contract'
import type { ActivityEntry } from '../../../shared/contract/activity'
import { SECOND } from '../../../shared/duration'
import { useInbox } from '../../state/inbox'
import { useHasRole } from '../../state/role'
import { useAction } from '../../state/useAction'
import { useLoaded } from '../../state/useLoaded'
import { call } from '../../transport'
import { Button, Empty, ProblemNotice } from '../../ui'
import { HistoryPane, SearchBox } from '../history/HistoryPane'
import { AskNextTime } from './AskNextTime'
import { CallLine } from './CallLine'
import { Filters } from './Filters'
import { narrow, useFilter } from './filter'
import './activity.css'

type Page = PersonResult<'activity'>

export function Activity(): ReactNode {
  const filter = useFilter()
  const {
    data: first,
    problem,
    reload,
  } = useLoaded(filter, async () => ({ filter, ...(await call('activity', filter)) }))
  const [later, setLater] = useState<{ after?: Page; pages: Page[] }>({ pages: [] })
  const [toAsk, setToAsk] = useState<ActivityEntry>()
  const mayAddRules = useHasRole('member')
  const paging = useAction()
  const list = useRef<HTMLDivElement>(null)
  useCatchingUp(list, reload)
  const pages = first ? [first, ...(later.after === first ? later.pages : [])] : []
  const entries = pages.flatMap((page) => page.entries)
  const cursor = pages.at(-1)?.cursor

  async function loadEarlier(): Promise<void> {
    setLater({
      after: first,
      pages: [...pages.slice(1), await call('activity', { ...first?.filter, cursor })],
    })
  }

  const search = (
    <SearchBox
      aria-label="Search Activity"
      placeholder="Search calls…"
      value={filter.query ?? ''}
      onChange={({ target }) => narrow({ query: target.value || undefined })}
    />
  )
  return (
    <HistoryPane bar={search}>
      <Filters />
      <ProblemNotice problem={problem ?? paging.problem} />
      {first?.entries.length === 0 ? (
        <NoCalls isNarrowed={Object.values(first.filter).some(Boolean)} />
      ) : (
        <div key={JSON.stringify(first?.filter)} ref={list} className="page">
          <ol className="activity" aria-label="Calls">
            {entries.map((entry, index) => (
              <CallLine key={index} entry={entry} onAskNextTime={mayAddRules ? setToAsk : undefined} />
            ))}
          </ol>
          {cursor !== undefined && (
            <Button
              className="activity-earlier"
              disabled={paging.busy}
              onClick={() => paging.run(loadEarlier)}
            >
              Show earlier
            </Button>
          )}
        </div>
      )}
      {toAsk && <AskNextTime entry={toAsk} onClose={() => setToAsk(undefined)} />}
    </HistoryPane>
  )
}

/** Each call changes its agent or its card. The list follows within a second, unless the person is reading it. */
function useCatchingUp(list: RefObject<HTMLElement | null>, reload: () => void): void {
  useEffect(() => {
    let timer: number | undefined
    function soon(): void {
      timer ??= window.setTimeout(() => {
        timer = undefined
        if (list.current?.scrollTop || list.current?.querySelector('li:hover, :focus-visible')) soon()
        else reload()
      }, SECOND)
    }
    const stop = useInbox.subscribe(soon)
    return () => {
      stop()
      clearTimeout(timer)
    }
  }, [list, reload])
}

function NoCalls({ isNarrowed }: { isNarrowed: boolean }): ReactNode {
  return isNarrowed ? (
    <Empty icon={SearchX} title="No call matches">
      <Button onClick={() => useFilter.setState({}, true)}>Show all</Button>
    </Empty>
  ) : (
    <Empty icon={ListChecks} title="No calls yet">
      <p>Each call that a rule or a person allows or denies is listed here.</p>
    </Empty>
  )
}
