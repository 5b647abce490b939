import { MessageSquare } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { hasRole } from '../../../shared/contract/permission'
import { isSameName } from '../../../shared/people'
import type { CardView } from '../../state/cardViews'
import { useInbox } from '../../state/inbox'
import { useHasRole } from '../../state/role'
import { useHasTeam, usePeople } from '../../state/team'
import { useAction } from '../../state/useAction'
import { useIsPhone } from '../../state/useMedia'
import { call } from '../../transport'
import { Button, Dialog, Menu, onFirstUse, ProblemNotice } from '../../ui'
import { useOthersOn, useSayPresent } from './presence'
import { remarkDraft } from './remarks'
import { howItCame, whoseCard } from './teamWords'
import './team.css'

const Discussion = onFirstUse(async () => (await import('./Discussion')).Discussion)

/** Above a card: whose it is, who else is on it, and the discussion. The reply to the agent is at the other end. */
export function TeamBar({ view }: { view: CardView | undefined }): ReactNode {
  return useHasTeam() && view && <Bar view={view} />
}

function Bar({ view }: { view: CardView }): ReactNode {
  const { row, discussion } = view
  const me = useInbox(({ viewer }) => viewer.name)
  const others = useOthersOn(row.id)
  const people = usePeople(row.session)
  const mayAssign = useHasRole('member') && row.group !== 'done'
  const isPhone = useIsPhone()
  const { run, problem } = useAction()
  // It never opens by itself later, which would move the card under the pointer.
  const [shown, setShown] = useState<'closed' | 'open' | 'toWrite'>(() => {
    const isWanted = row.mentionedBy || remarkDraft(row.id).get().text || (discussion.length > 0 && !isPhone)
    return isWanted ? 'open' : 'closed'
  })
  useSayPresent(row.id)

  const handTo = (to: string | null) => () => void run(() => call('assign', { id: row.id, to }))
  const recipients = people
    .filter(
      ({ name, role }) => hasRole(role, 'member') && name !== row.assignee && name !== row.firstApprover,
    )
    .toSorted((one, other) => Number(isSameName(other.name, me)) - Number(isSameName(one.name, me)))
    .map(({ name }): [string, () => void] => [
      isSameName(name, me) ? 'Take it myself' : `To ${name}`,
      handTo(name),
    ])
  const how = howItCame(row, me)
  const latest = discussion.at(-1)

  return (
    <div className="team" data-own-keys={shown !== 'closed' || undefined}>
      <div className="team-bar row">
        <div className="grow">
          <p className="one-line" title={how}>
            <b>{isSameName(row.assignee, me) ? 'Yours' : `${whoseCard(row, me)} card`}</b>
            {how && <span className="dim"> · {how}</span>}
          </p>
          <p className="team-news one-line small" aria-live="polite">
            {others && <span className="team-others">{others}</span>}
            {shown === 'closed' && latest && (
              <span className="dim">
                {others && ' · '}
                {latest.by.name}: <bdi>{latest.text.slice(0, 200)}</bdi>
              </span>
            )}
          </p>
        </div>
        {mayAssign && (
          <Menu
            label="Hand over"
            className="team-menu"
            items={row.assignee === null ? recipients : [...recipients, ['To anyone', handTo(null)]]}
          />
        )}
        <Button
          kind="quiet"
          aria-expanded={shown !== 'closed'}
          onClick={() => setShown(shown === 'closed' ? 'toWrite' : 'closed')}
        >
          <MessageSquare aria-hidden />{' '}
          <span className={isPhone ? 'for-screen-readers' : undefined}>Discussion</span>{' '}
          {discussion.length > 0 && <b>{discussion.length}</b>}
        </Button>
      </div>
      <ProblemNotice problem={problem} />
      {shown !== 'closed' && !isPhone && <Discussion view={view} takesFocus={shown === 'toWrite'} />}
      {shown !== 'closed' && isPhone && (
        <Dialog title={`Discussion of ${row.ref}`} onClose={() => setShown('closed')}>
          <Discussion view={view} takesFocus={false} />
        </Dialog>
      )}
    </div>
  )
}
