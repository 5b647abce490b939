import { withKind } from '../../../shared/cardKinds'
import { cardFields } from '../../../shared/contract/card'
import { SaysoError } from '../../../shared/contract/errors'
import type { Parsed } from '../../../shared/contract/operation'
import type { queueAgentOperations } from '../../../shared/contract/queue'
import { requireUpdatable } from '../../domain/approvals/checks'
import { nextAfterTook, toOutcome } from '../../domain/approvals/outcome'
import { isInvolved } from '../../domain/approvals/record'
import { admitCard } from '../../domain/cards/admitCard'
import { cardAndAgent, noSuchCard } from '../agents/findCard'
import { agentOf, markActive, registerAgent } from '../agents/sessions'
import type { AgentCaller, AgentHandlers } from '../core/caller'
import type { Core } from '../core/core'
import { waitForOutcome } from '../delivery/readers'
import { listPage } from '../records/listPage'
import type { CardEvidence } from '../review/cardEvidence'
import { ask, askedBefore, expiryOf, fingerprintOf } from './createCard'
import { intake } from './intake'

type Revision = Parsed<typeof queueAgentOperations.update>

/** What an agent does with a card. */
export function askingHandlers(
  core: Pick<Core, 'store' | 'write' | 'waiting' | 'isAttended' | 'justSaved' | 'approval'>,
  evidence: CardEvidence,
): AgentHandlers<'notify' | 'wait' | 'update' | 'relay' | 'took' | 'withdraw' | 'list' | 'show'> {
  const { store } = core

  /** Makes a new version from the current one, and refuses if another agent updates the card meanwhile. */
  async function revise(input: Revision, caller: AgentCaller, { relaying = false } = {}): Promise<void> {
    const { record: read, agent } = cardAndAgent(store, input, caller)
    requireUpdatable(read)
    const place = { cwd: input.cwd ?? read.cwd, machine: caller.machine }
    const { card: worded, warnings, page } = await intake(input, place, read.card)
    const shown = input.diff
      ? await evidence.ofRange(input.diff, { ...input, ...place, asker: read.asker })
      : await evidence.ifChanged(read)
    const card = { ...worded, ...shown }
    const expiresMs = expiryOf(input)
    const keepsDeadline = (input.expires ?? input.expiresMs) === undefined
    await core.write((tx) => {
      const { record } = cardAndAgent(store, input, caller)
      if (record.version !== read.version) {
        throw new SaysoError(
          'ERR_STALE',
          `${record.ref} was updated meanwhile.`,
          'Read it with `sayso show`, then update again.',
        )
      }
      if (page) store.pages.set(page.digest, page.html)
      tx.apply(relaying ? tx.apply(record, { type: 'relay', agent }) : record, {
        type: 'revise',
        agent,
        content: { card, warnings, fingerprint: fingerprintOf(card, expiresMs) },
        whatChanged: input.whatChanged,
        expiresAt: keepsDeadline ? undefined : expiresMs ? tx.now + expiresMs : null,
      })
    })
  }

  return {
    async notify(input, caller, signal) {
      const { cwd, key, waitMs, staying } = input
      const { machine } = caller
      const expiresMs = expiryOf(input)
      let fingerprint: string | undefined
      if (input.ui === 'secret') {
        // Once answered, its file exists and intake would refuse the card, so a repeat is looked for first.
        const card = withKind(admitCard(input, { cwd }).card)
        fingerprint = fingerprintOf(card, expiresMs)
        const before = askedBefore(core, { agent: agentOf(store, input, caller), key, card }, fingerprint)
        if (before) return waitForOutcome(core, before.id, before.asker, { waitMs, signal })
      }
      const admitted = await intake(input, { cwd, machine })
      if (input.diff) {
        const asking = { ...input, machine, asker: agentOf(store, input, caller) }
        admitted.card = { ...admitted.card, ...(await evidence.ofRange(input.diff, asking)) }
      }
      const { id, asker } = await core.write((tx) => {
        const agent = registerAgent(tx, input, caller, 'working')
        return ask(core, tx, { ...admitted, agent, machine, cwd, key, expiresMs, fingerprint, staying })
      })
      return waitForOutcome(core, id, asker, { waitMs, signal })
    },

    async wait(input, caller, signal) {
      const { record, agent } = cardAndAgent(store, input, caller)
      if (!isInvolved(record, agent)) {
        await core.write((tx) =>
          tx.apply(cardAndAgent(store, input, caller).record, { type: 'follow', agent }),
        )
      }
      return waitForOutcome(core, record.id, agent, { waitMs: input.waitMs, signal, byName: true })
    },

    async update(input, caller, signal) {
      await revise(input, caller)
      const { record, agent } = cardAndAgent(store, input, caller)
      return waitForOutcome(core, record.id, agent, { waitMs: input.waitMs, signal })
    },

    async relay(input, caller, signal) {
      const rewords = cardFields.keyof().options.some((field) => input[field] !== undefined)
      if (rewords) await revise(input, caller, { relaying: true })
      const { id, agent } = await core.write((tx) => {
        const { record, agent } = cardAndAgent(store, input, caller)
        if (agent.session === record.asker.session) markActive(tx, agent)
        return { id: tx.apply(record, { type: 'relay', agent }).id, agent }
      })
      return waitForOutcome(core, id, agent, { waitMs: input.waitMs, signal })
    },

    took: (input, caller) =>
      core.write((tx) => {
        const { record, agent } = cardAndAgent(store, input, caller)
        const taken = tx.apply(record, { type: 'took', agent, as: input.as })
        return { ok: true, approval: core.approval(taken), next: nextAfterTook(record, input.as) }
      }),

    withdraw: (input, caller) =>
      core.write((tx) => {
        const { record, agent } = cardAndAgent(store, input, caller)
        return toOutcome(tx.apply(record, { type: 'withdraw', agent }), agent)
      }),

    list(input, caller) {
      const { credential, session } = agentOf(store, input, caller)
      return listPage(core, { ...input, session, credential })
    },

    show(input, caller) {
      const { record, agent } = cardAndAgent(store, input, caller)
      if (agent.session !== record.asker.session && !isInvolved(record, agent))
        throw noSuchCard(input.id, agent.session)
      return { ok: true, approval: core.approval(record) }
    },
  }
}
