import { type ReactNode, useEffect } from 'react'
import type { CardRow } from '../../../shared/contract/screen'
import { counted } from '../../../shared/text'
import { prefetchView } from '../../state/cardViews'
import { moveKeys, useKeys } from '../../state/keys'
import { openCard, usePlace } from '../../state/navigation'
import { Button } from '../../ui'
import { SaidBriefly } from '../column/AgentContext'
import { CompactCard } from './CompactCard'
import { Pager, usePaging } from './Pager'

/** One of a Session's waiting cards. The pager and the column stay on the same one. */
export function Dock({ cards }: { cards: CardRow[] }): ReactNode {
  const { cardId, tab } = usePlace()
  const { card, index, count, move } = usePaging(cards, cardId)
  const nextId = cards[index + 1]?.id

  function turn(step: number): void {
    const reached = move(step)
    if (reached && cardId) openCard(reached.id, tab)
  }

  useKeys({
    ...moveKeys(turn),
    ArrowRight: () => turn(1),
    ArrowLeft: () => turn(-1),
    Enter: card && (() => openCard(card.id)),
  })
  useEffect(() => {
    prefetchView(card?.id)
    prefetchView(nextId)
  }, [card, nextId])

  return (
    card && (
      <section aria-label="Dock">
        <CompactCard row={card} isOutlined={card.id === cardId}>
          <SaidBriefly id={card.id} />
          <div className="row dock-buttons">
            <Pager index={index} count={count} move={turn} />
            <span className="grow" />
            {card.linkCount > 0 && (
              <span className="dim one-line desk-only">{counted(card.linkCount, 'reference')}</span>
            )}
            <Button kind="link" onClick={() => openCard(card.id, 'summary')}>
              Summary
            </Button>
            <Button kind={cardId ? 'plain' : 'primary'} data-returns-focus onClick={() => openCard(card.id)}>
              Open
            </Button>
          </div>
        </CompactCard>
      </section>
    )
  )
}
