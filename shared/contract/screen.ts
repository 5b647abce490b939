import { z } from 'zod'
import { DAY } from '../duration'
import { toolCall } from '../toolCall'
import { type AgentRow, agentRow } from './agents'
import { approval, cardIdentity, group, person, reading, status } from './approval'
import { card, progress, ui } from './card'
import { type CardPresence, cardPresence, remark } from './discussion'
import { timestamp } from './fields'
import { PERSON_ROLES } from './permission'

/** A card without its bulk: all that a list, the dock or a notification needs. */
export const cardRow = cardIdentity.extend({
  ui,
  title: z.string().describe('Without its ref. After an edit, what was approved'),
  askedTitle: z.string().optional().describe('After an edit, the title as it was asked'),
  context: z.string().describe('The start of the subtitle'),
  questionCount: z.int(),
  linkCount: z.int(),
  tool: z.string().optional().describe('On a gated card'),
  bridge: card.shape.bridge,
  stop: card.shape.stop,
  inEditor: z.boolean().optional().describe("An editor shows its agent's prompts"),
  foldKey: z.string().describe('The same for identical asks'),
  group,
  status,
  statusLine: z.string().nullable(),
  fix: reading.optional().describe('The correction to offer'),
  verdict: z.string().optional().describe('The answer in a few words: Approved, or the picks'),
  ran: approval.shape.ran,
  by: person.optional(),
  approvers: z.array(person).optional().describe('Both people, where two approved'),
  askerRevoked: z.boolean().optional().describe('Nobody will collect an answer'),
  listening: z.boolean(),
  assignee: approval.shape.assignee,
  handedOver: z
    .object({ by: z.string().optional(), because: z.string().optional(), at: timestamp })
    .optional()
    .describe('The latest change of assignee: by a person, or by the host for a reason'),
  firstApprover: z.string().optional().describe('Who has said yes, while it waits for a second person'),
  remarks: z.int().optional().describe('How many messages its discussion has'),
  mentionedBy: z.string().optional().describe('Who mentioned the caller, until they read the discussion'),
  dismissed: z.boolean().describe('The caller dismissed its status line'),
  createdAt: timestamp,
  askedAt: timestamp.describe('When this version was asked'),
  expiresAt: timestamp.optional(),
  snoozedUntil: timestamp.optional().describe("The caller's own snooze"),
  answeredAt: timestamp.optional(),
  deliveredAt: timestamp.optional(),
  doneAt: timestamp.optional(),
})
export type CardRow = z.infer<typeof cardRow> & {
  /** Everyone's snoozes, dismissals and mentions. It stays in the host: `rowFor` leaves a person only their own. */
  aside?: {
    snoozes: { by: string; until: number }[]
    dismissedBy: string[]
    mentions: { to: string; by: string }[]
  }
}

/** All that the column shows. */
export const cardView = z.object({
  row: cardRow,
  approval,
  previous: card.optional().describe('The version before this one'),
  lastRead: z
    .object({
      ref: z.string(),
      version: z.int(),
      card,
      call: toolCall.optional(),
      page: z
        .object({ format: z.enum(['markdown', 'patch']), before: z.string(), after: z.string() })
        .optional()
        .describe('Its Summary page and the present one, as they were asked, if they differ'),
    })
    .optional()
    .describe('What to compare with: the card that this one revises, or the last version that got a reply'),
  approvers: z.array(person).describe('Who has approved so far, where two people must'),
  discussion: z.array(remark).describe('Between people, oldest first'),
  call: toolCall.optional().describe("What the card's action does, as it was asked"),
  sessionFolder: z.string().optional().describe("Its Session's folder, if that is on the host's machine"),
  editedInput: z.unknown().optional().describe('The same as approval.answer.input'),
})
export type CardView = z.infer<typeof cardView>

const agentState = z.enum(['working', 'waiting', 'ready', 'blocked', 'failed', 'done'])
export type AgentState = z.infer<typeof agentState>

const sessionRow = z.object({
  name: z.string(),
  folder: z.string().optional().describe('For display, with ~ for the home folder'),
  activeAt: timestamp,
  agents: z
    .array(z.object({ name: z.string(), state: agentState, orchestrator: z.boolean() }))
    .describe('Those of the last day, most recently active first'),
})
export type SessionRow = z.infer<typeof sessionRow>

/** A call that an agent posted to its Session's chat. */
export const postedCall = z.object({
  tool: z.string(),
  state: z.enum(['running', 'done', 'failed']),
  input: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
})
export type PostedCall = z.infer<typeof postedCall>

const chatContent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('turn'), text: z.string(), waiting: z.boolean() }),
  z.object({ kind: z.literal('report'), text: z.string(), progress, cardId: z.string().optional() }),
  postedCall.extend({ kind: z.literal('tool') }),
  z.object({ kind: z.literal('card'), cardId: z.string() }).describe('An info card, or a settled one'),
  z.object({ kind: z.literal('reply'), cardId: z.string(), ref: z.string(), text: z.string() }),
  z.object({ kind: z.literal('message'), text: z.string() }),
])
export type ChatContent = z.infer<typeof chatContent>

export const chatEntry = z.object({
  id: z.int(),
  session: z.string(),
  author: z.string(),
  at: timestamp,
  content: chatContent,
  call: toolCall.optional().describe('What a posted tool call does'),
  to: z.string().optional().describe('The agent that a message is for'),
  pickedUpAt: timestamp.optional(),
})
export type ChatEntry = z.infer<typeof chatEntry>

export const preferences = z.object({
  undoMs: z.int().min(0).max(30_000),
  paused: z.boolean().describe("Prompts of the caller's own agents go back to the terminals"),
  autopilot: z.boolean(),
  shareAfterMs: z
    .int()
    .min(0)
    .max(30 * DAY)
    .describe("A card that waits this long becomes anyone's. 0 is never"),
})
export type Preferences = z.infer<typeof preferences>

export const snapshot = z.object({
  seq: z.int(),
  me: person,
  role: z.enum(PERSON_ROLES).describe("The caller's. `localOwner` is the owner at the host's own machine"),
  limitedTo: z.array(z.string()).optional().describe('The only Sessions that the caller may see'),
  sessions: z.array(sessionRow),
  agents: z.array(agentRow),
  cards: z.array(cardRow).describe('Those not done, and the latest done of the last day or so'),
  preferences,
  team: z
    .object({ presence: z.array(cardPresence) })
    .optional()
    .describe('Absent while the owner is alone'),
})
export type Snapshot = z.infer<typeof snapshot>

/** A part of Settings or Rules whose screen should ask again. */
export type Topic = 'rules' | 'channels' | 'access' | 'people' | 'clients' | 'push' | 'backups' | 'loss'

/** Only the person who is mentioned hears of it. `text` is the start of what was written. */
export type Mention = { type: 'mention'; to: string; by: string; text: string; card: CardRow }

export type Change =
  | { type: 'card'; card: CardRow }
  | { type: 'session'; session: SessionRow }
  | { type: 'agent'; agent: AgentRow }
  | { type: 'chat'; entry: ChatEntry }
  /** `pausedBy` stays in the host, as a row's `aside` does. */
  | { type: 'preferences'; preferences: Preferences; pausedBy?: string[] }
  | ({ type: 'presence' } & CardPresence)
  | Mention
  | { type: 'topic'; topic: Topic }

/** One commit's changes. `seq` rises by one, so a screen that sees a gap asks for a new snapshot. */
export interface Changes {
  seq: number
  changes: Change[]
}
