import { setTimeout } from 'node:timers/promises'
import type { Outcome } from '../../../shared/contract/approval'
import type { AgentClient } from '../../sdk/connection/agentClient'
import { acknowledge, FOREVER_MS, waitOn } from '../../sdk/connection/outcomes'
import { type GateRequest, passGate } from '../../sdk/gate/passGate'

/** Pauses as a real agent would, so that the status line can be seen to change. */
export const think = (): Promise<void> => setTimeout(1500)

export async function say(client: AgentClient, text: string): Promise<void> {
  await client.call('turn', { state: 'done', text })
}

/** Waits until a card is decided. A reply with a question mark gets `background` as an update. */
export async function followCard(client: AgentClient, posted: Outcome, background: string): Promise<Outcome> {
  const outcome = await waitOn(client, posted, { waitMs: FOREVER_MS })
  await acknowledge(client, outcome)
  if (outcome.status !== 'replied') return outcome

  const { id, text = '', correction } = outcome
  const as = correction ?? (text.includes('?') ? 'question' : 'answer')
  await think()
  await client.call('took', { id, as })
  if (as === 'answer') return outcome
  await think()
  const updated = await client.call('update', {
    id,
    detail: background,
    whatChanged: 'Added the background that you asked for.',
  })
  return followCard(client, updated, background)
}

/** What the person decided, in words that an agent would say back. */
export function decisionWords({ status, picks, text }: Outcome): string {
  const decided = picks.map(({ label }) => `**${label}**`).join(' and ') || `**${status}**`
  return status === 'replied'
    ? `A real agent would now do as you wrote: "${text}"`
    : `Got it: ${decided}.${text ? ` Noted: "${text}"` : ''}`
}

/** Asks for a tool call that the demo only pretends to make. After a typed reply, it asks again with `reason`. */
export async function askForTool(
  client: AgentClient,
  request: Omit<GateRequest, 'cwd'>,
  reason: string,
): Promise<boolean> {
  const passage = await passGate(client, { ...request, cwd: client.identity.cwd })
  await passage.acknowledge()
  if (passage.outcome?.status !== 'replied') return passage.verdict === 'allow'
  await think()
  return askForTool(client, { ...request, detail: reason }, reason)
}

/** Answers messages and corrections until the demo ends. */
export async function serveInbox(client: AgentClient, background: string): Promise<never> {
  for (;;) {
    const { items } = await client.call('inbox', { waitMs: FOREVER_MS })
    await acknowledge(client, ...items)
    for (const { kind, id, text } of items) {
      if (kind === 'message') await think().then(() => say(client, `I have your message: "${text}"`))
      else if (id && kind === 'correction') {
        const card = await client.call('wait', { id })
        // Not awaited: a message must get through while the card waits.
        followCard(client, card, background).then((outcome) => say(client, decisionWords(outcome)))
      }
    }
  }
}
