import { isWithin } from '../../../shared/contract/permission'
import type { CardView } from '../../../shared/contract/screen'
import { HOUR } from '../../../shared/duration'
import { type ApprovalRecord, approversOf } from '../../domain/approvals/record'
import { findCard } from '../agents/findCard'
import type { Roster } from '../agents/roster'
import { localFolder, sessionRow } from '../agents/sessions'
import { readPreferences } from '../config/preferences'
import { personRoleOf } from '../core/authorize'
import type { PersonCaller, PersonHandlers } from '../core/caller'
import type { Core } from '../core/core'
import { listPage } from '../records/listPage'
import { lastRead } from '../review/secondTries'
import { listOwnCards } from '../team/ownCards'
import type { WhoIsReading } from '../team/whoIsReading'
import { personOf } from './handlers'

type Uses = Pick<Core, 'readToolCall' | 'store' | 'clock' | 'write' | 'feed' | 'row' | 'approval'>

// Covers the longest day, when the clocks go back. Each screen cuts the list at its own midnight.
const DONE_TODAY_MS = 26 * HOUR
const DONE_TODAY_CARDS = 500

function viewOf(core: Uses, record: ApprovalRecord, caller: PersonCaller): CardView {
  const { id, version, card, decision } = record
  return {
    row: core.row(record, caller),
    approval: core.approval(record),
    previous: version > 1 ? core.store.approvals.cardAt(id, version - 1) : undefined,
    lastRead: lastRead(core, record),
    approvers: approversOf(record),
    discussion: core.store.team.discussion(id),
    call: card.kind === 'action' ? core.readToolCall(card.action) : undefined,
    sessionFolder: localFolder(core.store, record.asker.session),
    editedInput: decision.edited?.input,
  }
}

/** What a person's screens read. */
export function screenHandlers(
  core: Uses,
  roster: Roster,
  reading: WhoIsReading,
): PersonHandlers<'list' | 'show' | 'view' | 'snapshot' | 'history'> {
  const { store } = core
  const { approvals } = store
  return {
    list(input, { name, sessions }) {
      const filter = { ...input, sessions }
      return listPage(core, filter, input.mine ? listOwnCards(store, filter, name) : undefined)
    },
    show: (input, caller) => ({ ok: true, approval: core.approval(findCard(store, input, caller)) }),
    view: (input, caller) => ({ ok: true, ...viewOf(core, findCard(store, input, caller), caller) }),

    snapshot(_input, caller) {
      const presence = reading.all().filter(({ session }) => isWithin(caller.sessions, session))
      const live = approvals.notDone()
      const done = approvals.doneSince(core.clock.now() - DONE_TODAY_MS, DONE_TODAY_CARDS)
      return {
        ok: true,
        seq: core.feed.seq,
        me: personOf(caller),
        role: personRoleOf(store, caller) ?? 'reviewer',
        limitedTo: caller.sessions,
        sessions: store.sessions.all().map((session) => sessionRow(store, session, core.clock.now())),
        agents: roster.list(),
        cards: [...live, ...done].map((brief) => core.row(brief, caller)),
        preferences: readPreferences(store, caller.name),
        team: store.team.hasTeammates() ? { presence } : undefined,
      }
    },

    async history({ query, cursor, limit }, caller) {
      if (query && approvals.words.isBehind()) await core.write(approvals.words.catchUp)
      const page = approvals.history(query, cursor, limit, caller.sessions)
      return { ok: true, cards: page.briefs.map((brief) => core.row(brief, caller)), cursor: page.cursor }
    },
  }
}
