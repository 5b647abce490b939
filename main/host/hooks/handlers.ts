import { type Card, needsTwoPeople } from '../../../shared/cardKinds'
import type { AgentInput, AgentOperation, AgentResult } from '../../../shared/contract'
import type { InboxItem, Outcome } from '../../../shared/contract/approval'
import type { Action } from '../../../shared/contract/card'
import type { clientAgentOperations, StoppingRules } from '../../../shared/contract/clients'
import type { ListedRule } from '../../../shared/contract/gate'
import { toOutcome } from '../../domain/approvals/outcome'
import { actionToRun, agentKey } from '../../domain/approvals/record'
import { readSavedRules } from '../../platform/savedRulesFile'
import type { Presence } from '../agents/presence'
import { type AgentFields, agentOf, registerAgent } from '../agents/sessions'
import { ask } from '../asking/createCard'
import type { AgentCaller, AgentHandlers, Perform } from '../core/caller'
import type { Core } from '../core/core'
import { firstTryOf } from '../review/secondTries'
import { showLastMessage } from '../stops/endTurn'
import type { HookStops } from '../stops/hookStops'
import { isPaused } from '../team/pause'
import { whyHookVanished, whyMovedOn } from './departure'
import type { HookCards } from './hookCards'
import { Runs } from './runs'

type Handlers = AgentHandlers<keyof typeof clientAgentOperations>

const twoPeopleRefusal = (client = 'the client'): string =>
  `Two people must approve this in Sayso, and ${client}'s own prompt would let one do it. ` +
  'Make the same call again. If this repeats, tell the person to run `sayso doctor`.'

const whoAsks = ({ agent, session, cwd, root, terminal }: AgentFields): AgentFields => ({
  agent,
  session,
  cwd,
  root,
  terminal,
})

/** Each of these stands for several of an agent's operations, so that a hook makes one round trip. */
export function hookHandlers(
  core: Pick<Core, 'readToolCall' | 'store' | 'clock' | 'write' | 'waiting' | 'isAttended'>,
  home: string,
  perform: Perform,
  cards: HookCards,
  presence: Presence,
  stops: HookStops,
): Handlers {
  const { store } = core
  const runs = new Runs()
  // A client that is killed leaves its waking hook behind.
  presence.onGone((_tx, agent) => runs.of(agent).waker?.abort())
  const call = <Name extends AgentOperation>(
    name: Name,
    input: AgentInput<Name>,
    caller: AgentCaller,
    signal?: AbortSignal,
  ): Promise<AgentResult<Name>> => perform(name, input, caller, signal) as Promise<AgentResult<Name>>

  async function inboxItems(
    input: AgentFields & { deliver: boolean },
    caller: AgentCaller,
  ): Promise<InboxItem[]> {
    return input.deliver ? (await call('inbox', whoAsks(input), caller)).items : []
  }

  /** The reply to a permission request has no room for a note or an edit, so they are sent after the tool has run. */
  function approvalToReport(cardId: string): Outcome | undefined {
    const record = store.approvals.byId(cardId)
    return record?.decision.status === 'approved' && record.decision.ran !== false
      ? toOutcome(record)
      : undefined
  }

  /** Through an editor a call is worded anew, and only its id shows that the person has just approved it. */
  function asApproved(cardId: string | undefined): Partial<Pick<Action, 'tool' | 'input' | 'cwd'>> {
    const record = cardId === undefined ? undefined : store.approvals.byId(cardId)
    const action = record?.decision.status === 'approved' ? actionToRun(record) : undefined
    return action ? { tool: action.tool, input: action.input, cwd: action.cwd } : {}
  }

  const gateCall: Handlers['hookGate'] = async (
    { hookCall, subagentId, deliver, otherwise, ...request },
    caller,
  ) => {
    const agent = agentOf(store, request, caller)
    const run = runs.of(agent)
    if (!hookCall.subagent) run.setIdle(false)
    await stops.atWork(agent, subagentId, request.mode === 'prompt' ? hookCall : undefined)
    if (otherwise === 'reviewer') {
      const { verdict, rule, reason, enforced } = await call('check', request, caller)
      if (verdict === 'ask' && !enforced) return { ok: true, verdict: 'release', rule, reason, items: [] }
    }

    const origin = request.origin && { ...request.origin, prompt: run.latestPrompt }
    const approved = request.mode === 'prompt' ? asApproved(run.ruleCardOf(hookCall)) : {}
    const gated = await call('gate', { ...request, ...approved, origin }, caller)
    const cardId = gated.outcome?.id
    if (gated.verdict === 'ask' && cardId === undefined) return { ...gated, items: [] }
    const toolCall =
      request.mode === 'enforce'
        ? run.begin(hookCall, cardId)
        : run.prompted(hookCall, { cardId, hasDialog: otherwise === 'dialog' })

    if (cardId === undefined) {
      const items = await inboxItems({ ...request, deliver: deliver && gated.verdict !== 'deny' }, caller)
      return { ...gated, items }
    }
    const record = store.approvals.byId(cardId)
    if (otherwise === 'dialog' && record?.decision.status === 'waiting' && needsTwoPeople(record.card)) {
      await call('withdraw', { ...whoAsks(request), id: cardId }, caller)
      return {
        ok: true,
        verdict: 'deny',
        rule: gated.rule,
        reason: twoPeopleRefusal(origin?.client),
        items: [],
      }
    }
    if (record?.decision.status === 'waiting')
      cards.watch(cardId, () => whyHookVanished(run, toolCall, caller.machine))
    return { ...gated, items: [] }
  }

  function stoppingRules(session: string): StoppingRules | undefined {
    const saved = readSavedRules(home)
    const holds = (rule: ListedRule): boolean =>
      rule.list !== 'allow' && (rule.session ?? session).toLowerCase() === session.toLowerCase()
    return saved && { rules: saved.rules.filter(holds), requireTools: saved.requireTools }
  }

  return {
    async hookGate({ keepsRules, ...request }, caller, signal) {
      const gated = await gateCall(request, caller, signal)
      return keepsRules
        ? { ...gated, stopping: stoppingRules(agentOf(store, request, caller).session) }
        : gated
    },

    async hookBridge(input, caller) {
      await stops.atWork(agentOf(store, input, caller), input.subagentId, input.hookCall)
      if (isPaused(store, agentOf(store, input, caller))) return { ok: true }
      const { bridge, title, detail, questions, offers, hookCall, cwd } = input
      const run = runs.of(agentOf(store, input, caller))
      const origin = { ...input.origin, prompt: run.latestPrompt }
      const kind = bridge === 'plan' ? 'plan' : 'clientQuestion'
      const card: Card = { kind, title, context: '', detail, questions, links: [], origin, offers }
      const firstTry = await firstTryOf(core, agentOf(store, input, caller), card)
      const record = await core.write((tx) => {
        const agent = registerAgent(tx, input, caller)
        return ask(core, tx, { agent, card, cwd, machine: caller.machine, staying: true, firstTry })
      })
      const toolCall = run.prompted(hookCall, { cardId: record.id, hasDialog: true })
      if (record.decision.status === 'waiting')
        cards.watch(record.id, () => whyHookVanished(run, toolCall, caller.machine))
      return { ok: true, outcome: toOutcome(record) }
    },

    async hookEvent(input, caller) {
      const { event, text, hookCall, subagentId } = input
      const agent = agentOf(store, input, caller)
      const run = runs.of(agent)
      if (event === 'showsPrompt' || event === 'formClosed' || event === 'subagentEnded') {
        if (event === 'showsPrompt') await stops.promptShows(input, caller, run)
        else if (event === 'formClosed') await stops.formClosed(agent)
        else if (subagentId) await stops.atWork(agent, subagentId)
        return { ok: true, items: [] }
      }
      if (event === 'edited') {
        if (hookCall && input.card) run.edited(hookCall, input.card)
        return { ok: true, items: [] }
      }
      if (event === 'promptAnswered' || event === 'promptDropped') {
        const cardId = hookCall && run.promptCardOf(hookCall)
        if (cardId) await cards.close(cardId, event === 'promptAnswered' ? 'elsewhere' : 'stoppedWaiting')
        if (hookCall) await stops.oneCallRan(agent, subagentId, hookCall)
        return { ok: true, items: [] }
      }
      if (event === 'ran') {
        const finished = hookCall && run.finish(hookCall)
        if (finished && run.hasCallBeside(finished)) await stops.oneCallRan(agent, subagentId, finished)
        else await stops.atWork(agent, subagentId, finished)
        const { ruleCardId, prompt, likeness } = finished ?? {}
        const cardId = prompt?.cardId
        if (ruleCardId) await cards.ran(ruleCardId, false)
        if (cardId) await cards.ran(cardId, prompt.hasDialog && likeness === hookCall?.likeness)
        const untold = cardId ?? (input.lacksNote ? ruleCardId : undefined)
        return {
          ok: true,
          items: await inboxItems(input, caller),
          approval: untold ? approvalToReport(untold) : undefined,
        }
      }

      for (const declined of input.declined ?? []) {
        const cardId = run.finish(declined)?.ruleCardId
        if (cardId) await cards.declined(cardId)
      }
      if (event === 'prompted') {
        run.interrupted = []
        run.latestPrompt = text ?? run.latestPrompt
        run.isUnprompted = text === undefined
        run.setIdle(false)
      } else {
        // A conversation that starts with calls still open is a resumed one, whose last run was killed.
        const hasEnded = event === 'ended' || event === 'started'
        const calls = [...(event === 'ended' ? run.interrupted : []), ...run.endTurn()]
        run.interrupted = event === 'interrupted' ? calls : []
        for (const over of calls)
          if (over.prompt?.cardId)
            await cards.close(over.prompt.cardId, hasEnded ? 'agentEnded' : whyMovedOn(over))
      }
      const items = await inboxItems(input, caller)
      // An agent that is handed inbox items as it stops keeps working.
      const isWorking = event === 'prompted' || (event === 'stopped' && items.length > 0)
      const isFresh = event === 'started' || event === 'cleared'
      if (isFresh) run.latestPrompt = undefined
      await core.write((tx) => {
        if (event === 'ended') return presence.markGone(tx, registerAgent(tx, input, caller))
        registerAgent(tx, input, caller, isFresh ? 'ready' : isWorking ? 'working' : 'waiting')
        if (event === 'prompted') run.promptedAt = tx.now
        if (event === 'stopped') showLastMessage(tx, agent, text, !isWorking)
        const { latestPrompt, promptedAt, isUnprompted } = run
        stops.turnChanged(tx, agent, input, {
          latestPrompt,
          promptedAt,
          isUnprompted,
          goesOn: isWorking,
          machine: caller.machine,
        })
      })
      run.hasEnded = event === 'ended'
      if (run.hasEnded) run.waker?.abort()
      run.setIdle(!isWorking)
      return { ok: true, items }
    },

    async hookWake(input, caller, hangUp) {
      const agent = agentOf(store, input, caller)
      const run = runs.of(agent)
      run.waker?.abort()
      run.waker = new AbortController()
      const over = AbortSignal.any([hangUp, run.waker.signal])
      const endsAt = core.clock.now() + input.waitMs
      while (!over.aborted && !run.hasEnded) {
        const changed = AbortSignal.any([over, run.changed])
        const waitMs = Math.max(0, endsAt - core.clock.now())
        if (run.isIdle) {
          const { items } = await call('inbox', { ...input, waitMs }, caller, changed)
          if (changed.aborted) continue
          if (items.length > 0) await stops.atWork(agent, undefined)
          return { ok: true, items }
        } else {
          // While the agent works, its own hooks deliver.
          await core.waiting.until({ topics: [], who: agentKey(agent), waitMs, signal: changed }, () => ({}))
          if (!changed.aborted) break
        }
      }
      return { ok: true, items: [] }
    },
  }
}
