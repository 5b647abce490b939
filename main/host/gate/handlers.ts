import { needsTwoPeople } from '../../../shared/cardKinds'
import { badInput, SaysoError } from '../../../shared/contract/errors'
import type { Seals } from '../../../shared/contract/evidence'
import type { Ruling } from '../../../shared/contract/gate'
import { haveChanged, mayHaveEvidence } from '../../../shared/evidence'
import { inputFields, isFields } from '../../../shared/json'
import { maskSecrets } from '../../../shared/secrets'
import { workdirOf } from '../../../shared/workdir'
import { requireEditable, requireRunReportable } from '../../domain/approvals/checks'
import { type ApprovalRecord, actionToRun, isSameAgent, isUnspentYes } from '../../domain/approvals/record'
import { settledError } from '../../domain/approvals/step'
import { requireWholeEdit } from '../../domain/approvals/wholeEdit'
import { cardAndAgent, cardById } from '../agents/findCard'
import { agentOf, registerAgent, sessionOf } from '../agents/sessions'
import { ask, expiryOf } from '../asking/createCard'
import type { AgentCaller, AgentHandlers } from '../core/caller'
import type { Core } from '../core/core'
import type { CheckEdit } from '../deciding/handlers'
import { waitForOutcome } from '../delivery/readers'
import { callInWords, noteRuledCall } from '../records/activity'
import type { CardEvidence } from '../review/cardEvidence'
import { firstTryOf } from '../review/secondTries'
import { isPaused } from '../team/pause'
import { actionOf, type GateInput, gatedCard } from './gatedCard'
import { RecentApprovals } from './recentApprovals'
import type { Rulebook, RuleCheck } from './rulebook'

const ENFORCED_CALL = 'enforce:'
const CHECKOUT_CHANGED = 'The checkout changed after the evidence was read.'
const RULES_CHANGED = 'The rules changed after it was asked.'

/** Why a yes on this card cannot cover an action with this ruling, if it cannot. */
function objection({ card }: ApprovalRecord, ruling: Ruling): string | undefined {
  return ruling.verdict === 'deny' || (ruling.twoPeople && !needsTwoPeople(card)) ? ruling.reason : undefined
}

export function editChecker(core: Pick<Core, 'readToolCall'>, rulebook: Rulebook): CheckEdit {
  return async (record, input) => {
    const asked = requireEditable(record)
    const workdir = workdirOf(core.readToolCall(asked))
    // An edit may leave out the folder, whatever the tool calls that field.
    const folder = Object.entries(inputFields(asked.input)).filter(([, value]) => value === workdir)
    const edited = {
      ...asked,
      input: workdir && isFields(input) ? { ...Object.fromEntries(folder), ...input } : input,
    }
    const call = core.readToolCall(edited)
    requireWholeEdit(asked.input, input, call)
    // A client takes back only the command, so the record would name a folder where nothing ran.
    if (workdirOf(call) !== workdir)
      throw badInput(
        'input: an edit cannot change `workdir`.',
        'Send it as it was asked. The card is still open.',
      )
    const check = await rulebook.recheck(record, edited)
    const reason = objection(record, check.ruling)
    if (reason) throw new SaysoError('ERR_FORBIDDEN', reason, 'Change the edit. The card is still open.')
    return actionOf(edited, check)
  }
}

/** What an agent does at the gate. */
export function gatingHandlers(
  core: Pick<Core, 'readToolCall' | 'store' | 'clock' | 'write' | 'waiting' | 'isAttended' | 'justSaved'>,
  rulebook: Rulebook,
  evidence: CardEvidence,
): AgentHandlers<'check' | 'gate' | 'spend' | 'ran'> {
  const { store } = core
  const recent = new RecentApprovals(core)

  /** Records a decision that no person was asked for. */
  function audit(
    event: 'rule.allowed' | 'rule.denied' | 'approval.carried',
    sent: GateInput,
    caller: AgentCaller,
    check: RuleCheck,
    rule: string | null,
  ): Promise<void> {
    const { ruling } = check
    const rules = new Set(
      ruling.parts.filter(({ verdict }) => verdict === ruling.verdict).flatMap((part) => part.rule ?? []),
    )
    const text = callInWords(check.headline())
    return core.write((tx) => {
      const { session, name } = registerAgent(tx, sent, caller, 'working')
      tx.audit(event, {
        session,
        agent: name,
        machine: caller.machine,
        tool: sent.tool,
        title: text,
        cwd: sent.cwd,
        rule,
        rules: rules.size > 1 ? [...rules].join(' · ') : undefined,
      })
      // A carried approval is in Activity already, as the person's.
      if (event === 'approval.carried') return
      const call = {
        at: tx.now,
        session,
        agent: name,
        tool: sent.tool,
        text,
        rule: rule ?? undefined,
        rules: [...rules],
      }
      if (event === 'rule.denied') noteRuledCall(store, { ...call, verdict: 'deny' })
      else noteRuledCall(store, { ...call, verdict: 'allow', askRules: check.askRules() })
    })
  }

  /** A yes holds for the commits and the diff that the person read. Another machine says what it finds now. */
  async function requireSameEvidence(read: ApprovalRecord, reported: Seals | undefined): Promise<void> {
    const { reportedBy, seals } = read.card.gathered ?? {}
    const hasChanged = reportedBy ? reported && haveChanged(seals, reported) : await evidence.ifChanged(read)
    if (!hasChanged) return
    const record = await core.write((tx) =>
      tx.apply(cardById(store, read.id), { type: 'expireYes', because: CHECKOUT_CHANGED }),
    )
    throw settledError(record, `${CHECKOUT_CHANGED} Do not run it. Ask again.`)
  }

  return {
    async check(input, caller) {
      const session = sessionOf(store, input, caller)
      const asker = session === undefined ? undefined : agentOf(store, input, caller)
      const { ruling } = await rulebook.check({ ...input, session, asker, machine: caller.machine })
      return { ok: true, ...ruling, problem: rulebook.section.problem() }
    },

    async gate(sent, caller, signal) {
      const { machine } = caller
      const expiresMs = expiryOf(sent)
      const asker = agentOf(store, sent, caller)
      const check = await rulebook.check({ ...sent, session: asker.session, asker, machine })
      const { verdict, rule, reason, enforced, twoPeople } = check.ruling
      // Taken in every mode, so that an approval left over from an earlier call cannot answer this call's prompt.
      const approvedOn = recent.take(asker, sent)

      if (verdict === 'deny') {
        await audit('rule.denied', sent, caller, check, rule)
        return { ok: true, verdict, rule, reason }
      }
      if (sent.mode === 'enforce' && !enforced) return { ok: true, verdict: 'pass', rule: null, reason }
      if (sent.mode === 'prompt' && approvedOn) {
        await audit('approval.carried', sent, caller, check, `Approved on ${approvedOn}`)
        return { ok: true, verdict: 'allow', rule: null, reason: `Approved on ${approvedOn}.` }
      }
      if (verdict === 'allow' && !sent.alwaysAsk) {
        await audit('rule.allowed', sent, caller, check, rule)
        return { ok: true, verdict, rule, reason }
      }
      if (sent.origin?.releasable && !twoPeople && isPaused(store, asker)) {
        return { ok: true, verdict: 'release', rule, reason: 'Sayso is paused.' }
      }
      const lacksFindings = machine && sent.findingsFollow && mayHaveEvidence(core.readToolCall(sent))
      if (sent.origin?.contextFollows || lacksFindings) return { ok: true, verdict: 'ask', rule, reason }

      const card = {
        ...gatedCard(sent, check),
        ...(await evidence.ofCall(sent, { ...sent, asker, machine })),
      }
      const { cwd, key, waitMs, staying, collects } = sent
      const call = sent.mode === 'enforce' ? ENFORCED_CALL + sent.call : sent.call
      const firstTry = await firstTryOf(core, asker, card)
      const { id } = await core.write((tx) => {
        rulebook.saveRemoteFolders({ ...sent, machine })
        const agent = registerAgent(tx, sent, caller, 'working')
        return ask(core, tx, { agent, card, machine, cwd, key, expiresMs, call, staying, collects, firstTry })
      })
      const outcome = await waitForOutcome(core, id, asker, { waitMs, signal })
      return { ok: true, verdict: 'ask', rule: card.action.rule ?? null, reason, outcome }
    },

    async spend(input, caller) {
      const { record: read, agent: spender } = cardAndAgent(store, input, caller)
      const action = actionToRun(read)
      // The rules may have changed while the card waited.
      const reason = action && objection(read, (await rulebook.recheck(read, action)).ruling)
      if (reason) {
        await core.write((tx) => {
          const { record, agent } = cardAndAgent(store, input, caller)
          // A yes that was spent earlier may well have run.
          if (isSameAgent(record.asker, agent) && !record.decision.spent)
            tx.apply(record, { type: 'didNotRun', because: `${RULES_CHANGED} ${maskSecrets(reason)}` })
        })
        throw new SaysoError('ERR_FORBIDDEN', reason, `${RULES_CHANGED} Do not run it.`)
      }

      if (isUnspentYes(read) && isSameAgent(read.asker, spender)) await requireSameEvidence(read, input.seals)

      const { version, digest, nonce } = input
      const spent = await core.write((tx) => {
        const { record, agent } = cardAndAgent(store, input, caller)
        return tx.apply(record, { type: 'spend', agent, version, digest, nonce })
      })
      if (action && spent.call?.startsWith(ENFORCED_CALL)) recent.keep(spent.asker, action, spent.ref)
      return { ok: true }
    },

    async ran({ notRunBecause, ...input }, caller) {
      await core.write((tx) => {
        const { record, agent } = cardAndAgent(store, input, caller)
        requireRunReportable(record, agent, notRunBecause === undefined)
        tx.apply(
          record,
          notRunBecause === undefined
            ? { type: 'started' }
            : { type: 'didNotRun', because: maskSecrets(notRunBecause) },
        )
      })
      return { ok: true }
    },
  }
}
