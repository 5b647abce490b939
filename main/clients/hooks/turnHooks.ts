import { DAY } from '../../../shared/duration'
import { shorten } from '../../../shared/text'
import type { ClientEvent } from '../adapter'
import { aboutClient } from './aboutClient'
import { type Answer, type Hook, hookCallOf } from './hook'
import { contextOf } from './origin'
import { standingOf } from './standing'
import { wordsForModel } from './words'

export type TurnEvent = Exclude<ClientEvent, { type: 'beforeTool' | 'permission' | 'dialog' | 'notice' }>

const PROMPT_CHARACTERS = 500
const MESSAGE_CHARACTERS = 50_000

function textOf(event: ClientEvent): string | undefined {
  if (!('text' in event) || !event.text) return undefined
  if (event.type === 'prompted') return shorten(event.text, PROMPT_CHARACTERS)
  // A message that is too long keeps its end, where the question is.
  const said = [...event.text]
  return (said.length > MESSAGE_CHARACTERS ? '…' : '') + said.slice(-MESSAGE_CHARACTERS).join('')
}

/** Whether the event leaves the agent waiting for the person, if it can at all. */
async function standsStill(event: TurnEvent, text = ''): Promise<boolean | undefined> {
  if (event.type === 'stopped') return !!(await import('../../domain/cards/turnEnding')).readTurnEnding(text)
  if (event.type === 'failed' || event.type === 'showsPrompt') return true
  return event.type === 'interrupted' || 'watch' in event ? false : undefined
}

/** Tells the host, and gives the model whatever waited for it. */
export async function reportEvent(hook: Hook, event: TurnEvent): Promise<Answer> {
  const { type } = event
  // Compacting happens in the middle of a turn.
  if (event.type === 'started' && event.after === 'compact') return {}
  // Older clients do not send a turn's last message.
  const lacksMessage = type === 'stopped' && !('last_assistant_message' in hook.fields)
  const said = textOf(event) ?? (lacksMessage ? (await contextOf(hook)).said : undefined)
  const isSure = await standsStill(event, said)
  const { items, approval } = await hook.host.call('hookEvent', {
    event: type,
    text: said,
    subagentId: hook.subagentId,
    errorCode: 'errorCode' in event ? event.errorCode : undefined,
    isReminder: 'isReminder' in event ? event.isReminder : undefined,
    watch: 'watch' in event ? event.watch : undefined,
    ...(isSure !== undefined && (await standingOf(hook, isSure))),
    hookCall: 'call' in event ? hookCallOf(hook, event.call) : undefined,
    declined: event.declined?.slice(0, 100).map((use) => hookCallOf(hook, use)),
    lacksNote: type === 'ran' ? hook.client.isDeafBeforeTool : undefined,
    about: type === 'ran' ? undefined : aboutClient(hook),
    deliver: type === 'stopped' || (!hook.subagent && ['started', 'prompted', 'ran'].includes(type)),
  })
  const text = wordsForModel(items, approval)
  return text ? { verdict: { type: 'inform', text }, delivers: items } : {}
}

/** The client runs this in the background as a turn ends. An unattended one would not exit until it did. */
export async function wakeWhenWanted({ client, host, runner }: Hook): Promise<Answer> {
  const canBeWoken = client.can.includes('beWoken') || client.can.includes('beWokenAfterNotice')
  if (!canBeWoken || client.isUnattended?.(runner.env, runner.ppid)) return {}
  const { items } = await host.call('hookWake', { waitMs: DAY })
  const text = wordsForModel(items)
  return text ? { verdict: { type: 'wake', text }, delivers: items } : {}
}
