import type { Request, Said } from '../messages'
import { isUnattended } from './runHook'
import type { Prompt, Session, Sessions } from './sessions'

const DROPPED_TOO =
  'From Sayso: when the person refused one call, OpenCode also dropped the others that waited beside it. They did not refuse those. Make them again if you still need them.'

/** Puts one of OpenCode's dialogs before Sayso too. The first answer wins. */
export async function promptShows(sessions: Sessions, session: Session, request: Request): Promise<void> {
  if (isUnattended) return
  const call = session.calls.get(request.tool?.callID ?? '')
  const prompt = { request, call, hook: new AbortController() }
  session.prompts.set(request.id, prompt)
  const said: Said =
    call?.isAllowed && request.permission
      ? { allow: true }
      : await sessions.tell(session, { event: 'asked', call, request }, { signal: prompt.hook.signal })
  const hasAnswer = said.allow || said.answers || said.refuse !== undefined
  if (!hasAnswer || !session.prompts.delete(request.id)) return
  await (request.questions ? answerQuestion : answerPermission)(sessions, session, prompt, said)
}

async function answerQuestion(
  { api }: Sessions,
  session: Session,
  { request }: Prompt,
  said: Said,
): Promise<void> {
  const url = `/question/${request.id}`
  // A dismissal has no room for words, and ends the turn. They start the next one.
  session.keep(said.refuse)
  await api.post(
    said.answers ? { url: `${url}/reply`, body: { answers: said.answers } } : { url: `${url}/reject` },
  )
}

async function answerPermission(
  sessions: Sessions,
  session: Session,
  { request, call }: Prompt,
  said: Said,
): Promise<void> {
  const url = `/permission/${request.id}/reply`
  if (said.allow) {
    if (call && request.permission === 'external_directory') call.isAllowed = true
    await sessions.api.post({ url, body: { reply: 'once' } })
    return
  }
  if (call) call.isRefused = true
  // OpenCode rejects these along with it, which ends the turn.
  const others = [...session.prompts.values()].filter((other) => other.request.permission)
  for (const other of others) void promptCloses(sessions, session, other.request.id, 'promptDropped')
  if (others.length > 0) session.keep(DROPPED_TOO)
  await sessions.api.post({ url, body: { reply: 'reject', message: said.refuse } })
}

/** The dialog is gone without an answer from Sayso. */
export async function promptCloses(
  sessions: Sessions,
  session: Session,
  id: string,
  event: 'promptAnswered' | 'promptDropped',
): Promise<void> {
  const prompt = session.prompts.get(id)
  if (!prompt) return
  session.prompts.delete(id)
  prompt.hook.abort()
  await sessions.tell(session, { event, call: prompt.call, request: prompt.request })
}
