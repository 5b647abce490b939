import type { Limit } from './permission'

interface Place {
  session?: string
  cwd?: string
  root?: string
}

/** Something that a call names. The host looks up which Sessions that is. */
export type Subject =
  { sessions: Limit } | { card: Place & { id: string } } | { place: Place } | { grant: number }

/** How an operation stands to a person who is limited to some Sessions. Each of a person's operations has one. */
export interface Reach {
  /** The call is refused unless all of these are within the limit. */
  names?(input: never): Subject[]
  /** The result's lists, each with the field that holds an item's Session. Items outside the limit are left out. */
  lists?: Record<string, string>
}

/** It shows nothing of any Session, and changes nothing in one. */
export const NO_SESSION: Reach = {}

/** It concerns all Sessions at once, so nobody with a limit may call it. */
export const EVERY_SESSION: Reach = { names: () => [{ sessions: undefined }] }

/** It is about the card that `id` names. */
export const ITS_CARD: Reach = { names: (card: Place & { id: string }) => [{ card }] }

/** That one Session, or with no name all of them. */
const oneOrEvery = (session: string | undefined): Subject => ({
  sessions: session === undefined ? undefined : [session],
})

/** It is about the Session that `session` names, or with none about all of them. */
export const ITS_SESSION: Reach = { names: ({ session }: Place) => [oneOrEvery(session)] }

/**
 * It reads from the Session that `session` names, or else from all that the caller may see.
 * A handler that counts or pages must also give `caller.sessions` to its query.
 */
export const narrowed = (...lists: string[]): Reach => ({
  names: ({ session }: Place) => (session === undefined ? [] : [oneOrEvery(session)]),
  lists: Object.fromEntries(lists.map((list) => [list, 'session'])),
})
