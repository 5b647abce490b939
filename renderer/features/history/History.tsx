import { Archive, SearchX } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { PersonResult } from '../../../shared/contract'
import { useInbox } from '../../state/inbox'
import { isComposing } from '../../state/keys'
import { useLists } from '../../state/lists'
import { useAction } from '../../state/useAction'
import { useLoaded } from '../../state/useLoaded'
import { call } from '../../transport'
import { Empty, ProblemNotice } from '../../ui'
import { CardList } from '../approvals/CardList'
import { entryOf } from '../approvals/entries'
import { HistoryPane, SearchBox } from './HistoryPane'

type Page = PersonResult<'history'>

export function History(): ReactNode {
  const [query, setQuery] = useState('')
  const live = useInbox((inbox) => inbox.cards)
  const latestDone = useLists().doneToday[0]?.id
  const [loadedAfter, setLoadedAfter] = useState(latestDone)
  const first = useLoaded(`${loadedAfter} ${query}`, async () => ({
    query,
    ...(await call('history', { query })),
  }))
  const [later, setLater] = useState<{ after?: Page; pages: Page[] }>({ pages: [] })
  const paging = useAction()
  const { data } = first
  const pages = useMemo(
    () => (data ? [data, ...(later.after === data ? later.pages : [])] : []),
    [data, later],
  )
  const entries = useMemo(
    () => pages.flatMap(({ cards }) => cards.map((card) => entryOf(live.get(card.id) ?? card))),
    [pages, live],
  )

  // Loading again starts from the top, which must not happen to someone who has scrolled far back.
  if (pages.length < 2 && loadedAfter !== latestDone) setLoadedAfter(latestDone)

  async function loadMore(): Promise<void> {
    const cursor = pages.at(-1)?.cursor
    if (!data || cursor === undefined) return
    const page = await call('history', { query: data.query, cursor })
    setLater({ after: data, pages: [...pages.slice(1), page] })
  }

  const search = (
    <SearchBox
      aria-label="Search History"
      placeholder="Search cards…"
      value={query}
      onChange={({ target }) => setQuery(target.value)}
      onKeyDown={(event) => {
        const movesToList = ['Enter', 'ArrowDown'].includes(event.key) && !isComposing(event.nativeEvent)
        if (!movesToList) return
        event.preventDefault()
        document.querySelector<HTMLElement>('[data-returns-focus]')?.focus()
      }}
    />
  )
  return (
    <HistoryPane bar={search}>
      <ProblemNotice problem={first.problem ?? paging.problem} />
      {entries.length > 0 && (
        <CardList key={data?.query} entries={entries} onEnd={() => paging.run(loadMore)} />
      )}
      {data?.cards.length === 0 &&
        (data.query.trim() ? (
          <Empty icon={SearchX} title="No card matches">
            <p>Try fewer words, or an agent's name.</p>
          </Empty>
        ) : (
          <Empty icon={Archive} title="No finished cards yet">
            <p>Each one is kept here, with who decided and when the agent got it.</p>
          </Empty>
        ))}
    </HistoryPane>
  )
}
