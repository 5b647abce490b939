import { groupLabel } from '../../../shared/approvalStatus'
import type { Group } from '../../../shared/contract/approval'
import type { CardRow } from '../../../shared/contract/screen'
import { decidersOf, isSameName } from '../../../shared/people'
import { isOwnCard, type Viewer } from '../../../shared/team'
import type { Lists } from '../../state/lists'

interface HeadingEntry {
  key: string
  label: string
  count?: number
}

export interface CardEntry {
  key: string
  row: CardRow
  /** The card itself, and the identical asks that are folded into it. */
  cards: CardRow[]
}

/** One line of a list of cards. */
export type Entry = HeadingEntry | CardEntry

export function isCard(entry: Entry): entry is CardEntry {
  return 'row' in entry
}

export function entryOf(row: CardRow): CardEntry {
  return { key: row.id, row, cards: [row] }
}

function folded(rows: CardRow[]): CardEntry[] {
  const folds = new Map<string, CardEntry>()
  for (const row of rows) {
    const fold = folds.get(row.foldKey)
    if (fold) fold.cards.push(row)
    else folds.set(row.foldKey, entryOf(row))
  }
  return [...folds.values()]
}

/** "Mine" also follows the cards that this person answered for someone else. */
function ownLists(lists: Lists, viewer: Viewer): Lists {
  const isOwn = (card: CardRow): boolean =>
    isOwnCard(card, viewer) || decidersOf(card).some(({ name }) => isSameName(name, viewer.name))
  const { snoozed, withAgent, doneToday } = lists
  return {
    ...lists,
    forOthers: [],
    snoozed: snoozed.filter(isOwn),
    withAgent: withAgent.filter(isOwn),
    doneToday: doneToday.filter(isOwn),
  }
}

/** With `onlyFor`, only that person's cards. One that mentions them comes first, unless it waits on them anyway. */
export function entriesOf(lists: Lists, isNewestFirst: boolean, onlyFor?: Viewer): Entry[] {
  const { waiting, forOthers, mentioned, snoozed, withAgent, doneToday } = onlyFor
    ? ownLists(lists, onlyFor)
    : lists
  const inOrder = (rows: CardRow[]): CardRow[] => (isNewestFirst ? rows.toReversed() : rows)
  const calling = mentioned.filter((card) => !waiting.includes(card))
  const rest = (rows: CardRow[]): CardRow[] => rows.filter(({ mentionedBy }) => !mentionedBy)
  const label = (group: Group): string => groupLabel(group, withAgent.length + forOthers.length > 0)
  function under(key: string, label: string, rows: CardRow[], entries = rows.map(entryOf)): Entry[] {
    // Its heading stays to say that nothing waits, unless something does for others.
    return entries.length > 0 || (key === 'waiting_on_you' && calling.length + forOthers.length === 0)
      ? [{ key, label, count: rows.length }, ...entries]
      : []
  }
  return [
    ...under('mentioned', 'Mentioned you', calling),
    ...under('waiting_on_you', label('waiting_on_you'), waiting, [
      ...folded(inOrder(waiting)),
      ...rest(snoozed).map(entryOf),
    ]),
    ...under('for_others', 'Waiting on others', rest(forOthers), folded(inOrder(rest(forOthers)))),
    ...under('with_agent', label('with_agent'), inOrder(rest(withAgent))),
    ...under('done', label('done'), rest(doneToday)),
  ]
}
