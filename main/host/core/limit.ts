import { SaysoError } from '../../../shared/contract/errors'
import { isWithin, type Limit } from '../../../shared/contract/permission'
import type { Reach, Subject } from '../../../shared/contract/reach'
import { isSameName } from '../../../shared/people'
import type { Store } from '../store/store'
import { type Caller, OWNER, type PersonCaller } from './caller'

/** Finds which Sessions a call names, and what to say if the usual refusal would give something away. */
export type Locate = (
  store: Store,
  subject: Subject,
  caller: PersonCaller,
) => { sessions: Limit; refusal?: SaysoError }

/** It is read each time, so that a new limit holds at once. Someone who was removed sees no Session. */
function limitOf({ people }: Pick<Store, 'people'>, person: string): Limit {
  if (isSameName(person, OWNER)) return undefined
  const teammate = people.named(person)
  return teammate?.removed ? [] : teammate?.sessions
}

/** Whether this person may see, and hear of, what happens in a Session. */
export function maySee(store: Pick<Store, 'people'>, person: string, session: string): boolean {
  return isWithin(limitOf(store, person), session)
}

/** The caller, with the limit that they have now. A chat account that is linked to nobody has none. */
export function withLimit<Who extends Caller>(store: Pick<Store, 'people'>, caller: Who): Who {
  return caller.role === 'agent' || caller.unlinked
    ? caller
    : { ...caller, sessions: limitOf(store, caller.name) }
}

/** Throws unless all of `sessions` are within the limit. */
export function requireWithin(limit: string[], { sessions, refusal }: ReturnType<Locate>): void {
  if (sessions?.every((session) => limit.includes(session))) return
  const why = sessions
    ? 'That is outside your Sessions.'
    : 'That concerns every Session, and you are limited to some.'
  throw (
    refusal ?? new SaysoError('ERR_FORBIDDEN', why, '`sayso people` lists yours. The owner can change them.')
  )
}

/** Leaves out of a result's lists what belongs to a Session outside the limit. */
export function narrowResult(result: object, { lists = {} }: Reach, limit: string[]): object {
  const narrowed: Record<string, unknown> = { ...result }
  for (const [list, field] of Object.entries(lists)) {
    const items = narrowed[list] as Record<string, string | undefined>[]
    narrowed[list] = items.filter(({ [field]: session }) => session === undefined || limit.includes(session))
  }
  return narrowed
}
