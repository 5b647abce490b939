import type { InboxItem } from '../../../shared/contract/approval'
import type { Offer, Origin } from '../../../shared/contract/card'
import { textOf } from '../../../shared/json'
import { paragraphs, shorten } from '../../../shared/text'
import { FOREVER_MS } from '../../sdk/connection/outcomes'
import { type GateRequest, type Passage, passGate } from '../../sdk/gate/passGate'
import type { DialogCard, ToolUse } from '../adapter'
import { aboutClient } from './aboutClient'
import { type Answer, type Hook, hookCallOf } from './hook'
import { isClosed } from './leaveNotes'
import { askRuleOf, contextOf, originOf } from './origin'
import { leaveToOwnRules, ownRulingOn } from './ownRules'
import { reportPrompt } from './standing'
import { wordsForModel } from './words'

/** A call to Sayso collects its own answer. If the hook delivered that first, the call would ask again. */
const usesSayso = ({ tool, input }: ToolUse): boolean => /sayso/.test(`${tool} ${textOf(input.command)}`)

/** `passGate`, with its first request wrapped so that the inbox comes back in the same round trip. */
async function passHookGate(
  hook: Hook,
  use: ToolUse,
  { origin, ...request }: Pick<GateRequest, 'mode' | 'offers' | 'editable'> & { origin: Origin },
  more: { deliver?: boolean; otherwise?: 'dialog' },
): Promise<Passage & { items: InboxItem[] }> {
  const { host, cwd, subagentId } = hook
  const { tool, input, reason, alwaysAsk } = use
  let items: InboxItem[] = []
  const passage = await passGate(
    host,
    { tool, input, alwaysAsk, ...request, cwd, context: reason && shorten(reason, 2000) },
    {
      env: hook.runner.env,
      async ask(sent, findings) {
        const hookCall = hookCallOf(hook, use)
        const call = { ...sent, ...more, hookCall, subagentId, keepsRules: host.remote }
        let asked = await host.call('hookGate', { ...call, origin: { ...origin, contextFollows: true } })
        // Only here is it known that no rule answers, and so that the transcript is worth reading.
        if (asked.verdict === 'ask' && !asked.outcome) {
          hook.runner.needOwnProcess()
          const isReviewed = request.mode === 'prompt' && hook.client.hasAutomaticReviewer?.(hook.fields)
          const [context, askRule, own] = await Promise.all([
            contextOf(hook, use),
            request.mode === 'prompt' ? askRuleOf(hook, use) : undefined,
            ownRulingOn(hook, use),
          ])
          asked = await host.call('hookGate', {
            ...call,
            alwaysAsk: alwaysAsk || own?.mayDeny,
            context: own?.warning ? shorten(paragraphs(own.warning, reason), 2000) : call.context,
            about: aboutClient(hook),
            otherwise: isReviewed ? 'reviewer' : more.otherwise,
            origin: { ...origin, ...context, askRule },
            findings: await findings(),
          })
        }
        if (asked.stopping) {
          const { session, root } = host.identity
          const { keepHostRules } = await import('../../sdk/gate/remoteRules')
          keepHostRules(session ?? root, asked.stopping)
        }
        items = asked.items
        return asked
      },
    },
  )
  return { ...passage, items }
}

async function enforce(hook: Hook, use: ToolUse): Promise<Answer> {
  // Never released to the terminal: if the client does not go on to prompt, the tool would just run.
  const origin = originOf(hook, false)
  const request = { mode: 'enforce', origin, editable: hook.client.can.includes('editBeforeTool') } as const
  const deliver = !hook.subagent && !usesSayso(use) && !hook.client.isDeafBeforeTool
  const { verdict, reason, outcome, input, items } = await passHookGate(hook, use, request, { deliver })
  if (verdict === 'deny' || verdict === 'release')
    return { verdict: { type: 'deny', text: reason }, refusal: outcome }

  const text = wordsForModel(items, outcome)
  if (!outcome) return text ? { verdict: { type: 'inform', text }, delivers: items } : {}
  const editedInput = outcome.input === undefined ? undefined : input
  const edited = editedInput !== undefined && hook.client.asEdited?.(use, editedInput)
  if (edited) {
    const report = { event: 'edited', card: outcome.id, hookCall: hookCallOf(hook, edited) } as const
    // Without it, the record only says that it is unknown whether the call ran.
    await hook.host.call('hookEvent', report).catch(() => {})
  }
  const own = await ownRulingOn(hook, edited || use)
  const defers = own && (own.settlesIt || own.mayDeny)
  return { verdict: { type: 'allow', editedInput, text, defers }, delivers: items, spent: outcome }
}

/** `asks` is given for a tool that puts questions to the person in the terminal. */
export async function beforeTool(hook: Hook, use: ToolUse, asks?: string): Promise<Answer> {
  if (asks) hook.runner.needOwnProcess()
  const answer = await enforce(hook, use).catch(async (fault) => {
    hook.runner.needOwnProcess()
    return (await import('./noHost')).enforceSavedRules(hook, use, fault)
  })
  if (asks && answer.verdict?.type !== 'deny') await reportPrompt(hook, use, shorten(asks, 4000))
  return answer
}

/** With Sayso closed the client prompts by itself, and the report of that is kept for the next host. */
function orNothingIfClosed(fault: unknown): undefined {
  if (!isClosed(fault)) throw fault
}

export async function onPermission(hook: Hook, use: ToolUse, offers?: Offer[]): Promise<Answer> {
  const { can } = hook.client
  if (!can.includes('allow')) return reportPrompt(hook, use).then(() => ({}))
  const own = await ownRulingOn(hook, use)
  if (own?.settlesIt) return leaveToOwnRules(hook, use)
  const passage = await passHookGate(
    hook,
    own?.mayDeny ? { ...use, alwaysAsk: true } : use,
    { mode: 'prompt', origin: originOf(hook, true), offers, editable: can.includes('editAtPrompt') },
    { otherwise: can.includes('showDialogMeanwhile') ? 'dialog' : undefined },
  ).catch(orNothingIfClosed)
  if (own && !passage) return leaveToOwnRules(hook, use)
  const { verdict = 'release', reason = '', outcome } = passage ?? {}
  if (verdict === 'allow')
    return { verdict: { type: 'allow', editedInput: outcome?.input, offer: outcome?.offer }, spent: outcome }
  if (verdict === 'release') hook.runner.needOwnProcess()
  if (verdict === 'release' && !hook.client.hasAutomaticReviewer?.(hook.fields)) await reportPrompt(hook, use)
  const isRefused = verdict === 'deny' && outcome?.status !== 'withdrawn'
  if (isRefused && outcome?.text && hook.client.cutsRefusal?.(reason)) {
    const text = `${reason}\nSayso will repeat their words at your next step.`
    return { verdict: { type: 'deny', text }, refusal: { ...outcome, partly: true } }
  }
  return { verdict: isRefused ? { type: 'deny', text: reason } : undefined, refusal: outcome }
}

/** Puts a copy of the client's own question or plan in Sayso. Its dialog shows too, and the first answer wins. */
export async function onDialog(hook: Hook, use: ToolUse, card: DialogCard): Promise<Answer> {
  const origin = { ...originOf(hook, true), ...(await contextOf(hook, use)) }
  const request = { ...card, origin, hookCall: hookCallOf(hook, use), subagentId: hook.subagentId }
  const outcome = await hook.host
    .call('hookBridge', request)
    .then(({ outcome: asked }) => asked && hook.host.call('wait', { id: asked.id, waitMs: FOREVER_MS }))
    .catch(orNothingIfClosed)
  if (!outcome || outcome.released) await reportPrompt(hook, use, card.title)
  return outcome ? { verdict: { type: 'answer', outcome }, delivers: [outcome] } : {}
}
