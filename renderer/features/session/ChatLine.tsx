import { Check, Clock } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { kindOf } from '../../../shared/cardKinds'
import { plainTitle } from '../../../shared/cardTitle'
import type { Progress } from '../../../shared/contract/card'
import type { CardRow, ChatEntry } from '../../../shared/contract/screen'
import { plainWords } from '../../../shared/markdown'
import { shorten, withMarks } from '../../../shared/text'
import { useAgentLabel } from '../../state/agents'
import { useCardView } from '../../state/cardViews'
import { openCard } from '../../state/navigation'
import { Badge, Button, Inline, Markdown, Marked, Moment } from '../../ui'
import { askedAs, statusAfterRef } from '../approvals/CardLine'
import { StatusIcon } from '../column/StatusIcon'
import { dotted } from '../dock/CardRef'
import { References } from '../summary/References'
import { ToolView } from '../views/ToolView'
import { AGENT_STATES } from './agentStates'

/** Leaves room on the line for how the card ended. */
const SETTLED_TITLE = 48

interface ChatLineProps {
  entry: ChatEntry
  /** The card that the entry mentions. */
  card: CardRow | undefined
  me: string | undefined
}

export const ChatLine = memo(function ChatLine({ entry, card, me }: ChatLineProps): ReactNode {
  const { content } = entry
  switch (content.kind) {
    case 'turn':
      return (
        <FromAgent entry={entry}>
          <Markdown text={content.text} />
        </FromAgent>
      )
    case 'report':
      return (
        <FromAgent entry={entry} label={<StateBadge progress={content.progress} />}>
          {content.text && <Markdown text={content.text} />}
          <p className="dim">{withMarks(progressInWords(content.progress))}</p>
          {card && (
            <Button kind="link" onClick={() => openCard(card.id)}>
              Open {card.ref}
            </Button>
          )}
        </FromAgent>
      )
    case 'tool':
      return (
        <FromAgent entry={entry} label={<span className="one-line dim">{withMarks(content.tool)}</span>}>
          <ToolView posted={content} call={entry.call} />
        </FromAgent>
      )
    case 'card':
      if (!card) return null
      return kindOf(card) === 'info' ? <InfoCard entry={entry} row={card} /> : <SettledLine row={card} />
    case 'reply':
      return <FromPerson entry={entry} me={me} text={`On ${content.ref}: ${content.text}`} />
    case 'message':
      return <FromPerson entry={entry} me={me} text={content.text} receipt={<Receipt entry={entry} />} />
  }
})

function StateBadge({ progress }: { progress: Progress }): ReactNode {
  const { tone, label } = AGENT_STATES[progress.state]
  return <Badge tone={tone}>{label}</Badge>
}

function progressInWords({ step, checks }: Progress): string {
  const counts = Object.entries(checks ?? {}).filter(([, count]) => count > 0)
  const tally = counts.map(([result, count]) => `${count} ${result}`).join(', ')
  return dotted(step && `Step: ${step}`, tally && `Checks: ${tally}`)
}

interface FromAgentProps {
  entry: ChatEntry
  label?: ReactNode
  children: ReactNode
}

function FromAgent({ entry, label, children }: FromAgentProps): ReactNode {
  const author = useAgentLabel(entry.session, entry.author)
  return (
    <div className="from-agent">
      <div className="row">
        <b className="one-line">{withMarks(author)}</b>
        {label}
        <Moment at={entry.at} />
      </div>
      {children}
    </div>
  )
}

interface FromPersonProps {
  entry: ChatEntry
  me: string | undefined
  text: string
  receipt?: ReactNode
}

function FromPerson({ entry, me, text, receipt }: FromPersonProps): ReactNode {
  return (
    <div className="from-person stack">
      {entry.author !== me && <b className="small">{entry.author}</b>}
      <Marked as="p" className="bubble as-typed" text={text} />
      {receipt}
    </div>
  )
}

function Receipt({ entry: { session, to, pickedUpAt } }: { entry: ChatEntry }): ReactNode {
  const agent = withMarks(useAgentLabel(session, to ?? 'an agent'))
  return (
    <p className="receipt row dim small">
      {pickedUpAt === undefined ? (
        <>
          <Clock aria-hidden /> Sent · waiting for {agent} to pick it up
        </>
      ) : (
        <>
          <Check className="toned tone-ok" aria-hidden /> Picked up by {agent} · <Moment at={pickedUpAt} />
        </>
      )}
    </p>
  )
}

function SettledLine({ row }: { row: CardRow }): ReactNode {
  return (
    <button type="button" className="settled-line row dim" onClick={() => openCard(row.id)}>
      <StatusIcon row={row} />
      <span className="grow settled-words">
        {withMarks(
          dotted(
            row.ref,
            shorten(plainTitle(row), SETTLED_TITLE),
            plainWords(row.verdict ?? ''),
            shorten(askedAs(row) ?? '', SETTLED_TITLE),
            statusAfterRef(row),
          ),
        )}
      </span>
    </button>
  )
}

function InfoCard({ entry, row }: { entry: ChatEntry; row: CardRow }): ReactNode {
  const { data: view } = useCardView(row.id)
  const context = view?.approval.context ?? row.context
  return (
    <FromAgent entry={entry}>
      <div className="info-card one-column panel">
        <div className="row">
          <Inline as="b" className="grow" text={row.title} />
          <Button kind="link" onClick={() => openCard(row.id, 'summary')}>
            Summary
          </Button>
        </div>
        <Inline as="p" className="dim as-typed" text={context} />
        {view?.approval.detail && <Markdown text={view.approval.detail} />}
        {view && row.linkCount > 0 && (
          <div className="row wrap">
            <References view={view} />
          </div>
        )}
      </div>
    </FromAgent>
  )
}
