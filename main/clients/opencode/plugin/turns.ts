import { setTimeout as pause } from 'node:timers/promises'
import type { Happening } from '../messages'
import type { Part } from './opencode'
import { promptCloses } from './prompts'
import { isUnattended } from './runHook'
import type { Session, Sessions } from './sessions'

const TASK_CHARACTERS = 1000
/** OpenCode goes to work within milliseconds of saving a prompt, if it does at all. */
const TURN_BEGINS_MS = 2000
/** Each idle conversation that can be woken keeps a process waiting, so only the latest do. */
const MOST_WAKERS = 8
const wakers = new Map<Session, AbortController>()

/** A prompt is on its way to the model, and takes along whatever waited for it. */
export async function turnBegins(sessions: Sessions, session: Session, parts: Part[]): Promise<void> {
  const isOnlyShown = parts.every((part) => part.type === 'text' && part.ignored)
  if (isOnlyShown || (await sessions.rootOf(session)) !== session) return
  const typed = parts.flatMap((part) => (part.type === 'text' && !part.synthetic ? part.text : [])).join('\n')
  const text = typed === '' || typed === session.wokenWith ? undefined : typed
  if (session.isNew) session.task ??= text?.slice(0, TASK_CHARACTERS)
  await session.reported
  if (!session.isReported) await sessions.tell(session, { event: 'started' })
  session.isReported = true
  await sessions.tell(session, { event: 'prompted', text })
  session.awaitsTurn = !session.isBusy
  const last = parts.at(-1)
  const untold = last && session.takeUntold()
  if (!untold) return
  const { id, sessionID, messageID } = last
  parts.push({ id: `${id}s`, sessionID, messageID, type: 'text', text: untold, synthetic: true })
}

/** A program may add a prompt that wants no reply, and no event says so. The agent then stands as it did. */
export async function promptSaved(sessions: Sessions, session: Session): Promise<void> {
  if (!session.awaitsTurn) return
  await pause(TURN_BEGINS_MS, undefined, { ref: false })
  if (!session.awaitsTurn) return
  session.awaitsTurn = false
  await turnEnds(sessions, session, session.ending)
}

function endingOf({ failure, log }: Session): Happening {
  if (!failure) return { event: 'stopped', text: log.lastWords() }
  if (failure.name === 'MessageAbortedError') return { event: 'interrupted' }
  return { event: 'failed', text: failure.data?.message, errorCode: failure.name }
}

export async function turnEnds(
  sessions: Sessions,
  session: Session,
  ending: Happening = endingOf(session),
): Promise<void> {
  session.ending = ending
  session.turn.abort()
  session.turn = new AbortController()
  // OpenCode withdraws no dialog by an event.
  const closed = [...session.prompts.keys()].map((id) => promptCloses(sessions, session, id, 'promptDropped'))
  const root = await sessions.rootOf(session)
  if (root !== session) {
    root.keep(session.takeUntold())
    await sessions.tell(session, { event: 'subagentEnded' })
    return
  }
  session.reported = Promise.all([session.reported, ...closed]).then(() =>
    sessions.tell(session, ending, { isDeaf: isUnattended }),
  )
  await session.reported
  // Whoever interrupts a turn does not want the next to start by itself.
  const goesOn = ending.event === 'stopped' && (await wake(sessions, session))
  if (!goesOn && !isUnattended) await wakeWhenWanted(sessions, session)
}

async function wake({ api }: Sessions, session: Session): Promise<boolean> {
  const text = session.isBusy || isUnattended ? '' : session.takeUntold()
  if (!text) return false
  session.wokenWith = text
  // Without its agent, a conversation would leave plan mode.
  const { agent, model } = session.log.prompt ?? {}
  const { error } = await api.post({
    url: `/session/${session.id}/prompt_async`,
    body: { agent, model, variant: model?.variant, parts: [{ type: 'text', text }] },
  })
  if (error) session.keep(text)
  return !error
}

/** The host ends a conversation's earlier waker when the next one comes. */
async function wakeWhenWanted(sessions: Sessions, session: Session): Promise<void> {
  const waker = wakers.get(session) ?? new AbortController()
  wakers.delete(session)
  wakers.set(session, waker)
  for (const oldest of [...wakers.keys()].slice(0, -MOST_WAKERS)) stopWaking(oldest)
  const { tell } = await sessions.tell(
    session,
    { event: 'stopped' },
    {
      line: sessions.settings.wake,
      signal: waker.signal,
    },
  )
  if (tell) await wake(sessions, session)
}

function stopWaking(session: Session): void {
  wakers.get(session)?.abort()
  wakers.delete(session)
}

export async function sessionEnds(sessions: Sessions, session: Session): Promise<void> {
  stopWaking(session)
  session.awaitsTurn = false
  session.turn.abort()
  const hooks = [...session.prompts.values()].map(({ hook }) => hook)
  await session.reported
  if (session.isReported) await sessions.tell(session, { event: 'ended' })
  for (const hook of hooks) hook.abort()
  sessions.all.delete(session.id)
}
