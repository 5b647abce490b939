import { AlarmClock } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { CardRow } from '../../../shared/contract/screen'
import { plainWords } from '../../../shared/markdown'
import { deciderNames, nameAndWay } from '../../../shared/people'
import { withMarks } from '../../../shared/text'
import { usePlace } from '../../state/navigation'
import { useHasTeam } from '../../state/team'
import { momentInWords, useClock } from '../../state/time'
import { useIsPhone } from '../../state/useMedia'
import { Age, Badge, Moment } from '../../ui'
import { StatusIcon } from '../column/StatusIcon'
import { StopTag } from '../column/Stop'
import { CardRef, dotted } from '../dock/CardRef'
import { CardTitle } from '../dock/CardTitle'
import { TeamMarks } from '../team/TeamMarks'

/** The status line without the ref and the verdict, which the line shows before it. */
export function statusAfterRef({ statusLine, ref, verdict }: CardRow): string | undefined {
  const shown = [`${ref} · ${verdict} · `, `${ref} · `].find((start) => statusLine?.startsWith(start))
  return statusLine?.slice(shown?.length)
}

export const askedAs = ({ askedTitle }: CardRow): string | undefined =>
  askedTitle && `asked as: ${askedTitle}`

function secondLine(row: CardRow, now: number, saysWho: boolean): string {
  if (row.group === 'waiting_on_you') {
    const { snoozedUntil = 0 } = row
    return dotted(
      snoozedUntil > now && `Snoozed until ${momentInWords(snoozedUntil, now)}`,
      statusAfterRef(row),
      plainWords(row.context),
    )
  }
  if (row.group === 'with_agent') return dotted(statusAfterRef(row))
  return dotted(
    plainWords(row.verdict ?? ''),
    askedAs(row),
    saysWho && deciderNames(row, nameAndWay),
    statusAfterRef(row),
    saysWho && row.by && row.deliveredAt !== undefined && `picked up ${momentInWords(row.deliveredAt, now)}`,
  )
}

interface CardLineProps {
  row: CardRow
  /** How many identical asks it stands for, and who made them. */
  count: number
  askers: string
}

/** A card in a list. */
export const CardLine = memo(function CardLine({ row, count, askers }: CardLineProps): ReactNode {
  // Someone alone knows who answered today. History is the record, and always says.
  const isHistory = usePlace(({ screen }) => screen === 'history')
  const saysWho = useHasTeam() || isHistory
  const second = useClock(({ now }) => secondLine(row, now, saysWho))
  const isSnoozed = useClock(({ now }) => (row.snoozedUntil ?? 0) > now)
  const isWaiting = row.group === 'waiting_on_you'
  // Once a card is answered, what became of it needs the room.
  const isNamedInStatus = row.group === 'with_agent' && second.includes(askers)
  // On a phone these would squeeze the title, so they get a line below.
  const isPhone = useIsPhone()
  const marks = (
    <span className="card-line-marks row">
      <TeamMarks row={row} />
      <StopTag row={row} />
    </span>
  )
  return (
    <>
      {isWaiting && isSnoozed ? <AlarmClock className="dim" aria-hidden /> : <StatusIcon row={row} />}
      <span className="card-line-title row">
        <CardTitle
          as="span"
          className={`card-line-words one-line ${isWaiting && !isSnoozed ? 'card-line-waiting' : ''}`}
          row={row}
        />
        {count > 1 && (
          <Badge tone="wait">
            <span aria-hidden>×</span>
            {count}
            <span className="for-screen-readers"> identical asks</span>
          </Badge>
        )}
      </span>
      <span className="card-line-time row dim">
        {!isPhone && marks}
        {row.doneAt === undefined ? (
          <Age since={row.answeredAt ?? row.askedAt} />
        ) : (
          <Moment at={row.doneAt} />
        )}
      </span>
      <span className="card-line-facts dim">
        <span className="card-line-asker one-line">
          <CardRef row={row} />{' '}
          {dotted(
            withMarks(row.session),
            !isNamedInStatus && askers,
            isWaiting && row.client,
            isWaiting && !row.listening && !row.stop && 'not listening',
          )}
        </span>
        {second && <span className="card-line-more card-line-words one-line">{withMarks(second)}</span>}
      </span>
      {isPhone && marks}
    </>
  )
})
