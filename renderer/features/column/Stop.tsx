import type { ReactNode } from 'react'
import type { CardRow } from '../../../shared/contract/screen'
import { onlyThere, REPLY_WAITS, stopTag } from '../../../shared/stops'
import { Badge, Notice } from '../../ui'
import { GoToTerminal } from '../terminals/GoToTerminal'

export function StopTag({ row }: { row: CardRow }): ReactNode {
  return row.stop && row.status === 'waiting' && <Badge>{stopTag(row.stop, row)}</Badge>
}

/** Stands in place of the reply box, on a stop that only the terminal can end. */
export function OnlyInTerminal({ row }: { row: CardRow }): ReactNode {
  return (
    <div className="send-row row wrap at-end">
      <span className="send-hint dim">{onlyThere(row)}</span>
      <GoToTerminal of={{ id: row.id }} kind="primary" />
    </div>
  )
}

export function ReplyWaits({ id }: { id: string }): ReactNode {
  return (
    <Notice tone="wait" action={<GoToTerminal of={{ id }} kind="plain" />}>
      {REPLY_WAITS}
    </Notice>
  )
}
