import { z } from 'zod'
import { aboutClient } from './agents'
import { inboxItem, outcome } from './approval'
import { offer, origin, question } from './card'
import { asAgent, longText, name, path, textUpToCharacters, waitMs } from './fields'
import { gateAgentOperations, listedRule } from './gate'
import { LIMITS } from './limits'
import { ok, type Table } from './operation'
import { EVERY_SESSION, NO_SESSION } from './reach'

const items = z.array(inboxItem).describe('What waits for the agent; ack their receipts')
const deliver = z.boolean().default(false).describe('Also get what waits in the inbox')

/** One tool call, as a client's hooks see it. */
const hookCall = z.object({
  id: name.optional().describe("The client's own id, which its permission request lacks"),
  likeness: name.describe('The same in every event about this call'),
  subagent: z.boolean().optional(),
  clientPid: z.int().positive().optional().describe("The client's process, if it says which that is"),
})
export type HookCall = z.infer<typeof hookCall>

const subagentId = name.optional().describe("The client's own id for the subagent that this is about")

/** A turn of a client that runs no hook when its model fails, and says so only in its transcript. */
const watchedTurn = z.object({ client: name, transcript: path, id: name.optional() })
export type WatchedTurn = z.infer<typeof watchedTurn>

/** The deny, ask and two-people rules that hold for one agent, and the host's required tools. */
const stoppingRules = z.object({ rules: z.array(listedRule), requireTools: z.string().optional() })
export type StoppingRules = z.infer<typeof stoppingRules>

const { gate } = gateAgentOperations

export const clientAgentOperations = {
  hookGate: {
    about: "For a client's hook: gate a tool call and read the inbox, in one round trip.",
    access: 'agent',
    input: gate.input.extend({
      hookCall,
      subagentId,
      about: aboutClient.optional(),
      deliver,
      keepsRules: z
        .boolean()
        .optional()
        .describe('Also get `stopping`, to go by while cut off from the host'),
      otherwise: z
        .enum(['dialog', 'reviewer'])
        .optional()
        .describe("Who else may answer: the client's own dialog, already showing, or its automatic reviewer"),
    }),
    output: gate.output.extend({ items, stopping: stoppingRules.optional() }),
  },
  hookBridge: {
    about: "For a client's hook: post a copy of the client's own question or plan.",
    access: 'agent',
    input: z.object({
      ...asAgent,
      hookCall,
      subagentId,
      bridge: z.enum(['question', 'plan']),
      title: textUpToCharacters(LIMITS.titleCharacters),
      detail: longText.default(''),
      questions: z
        .array(question.extend({ choices: question.shape.choices.max(LIMITS.choices) }))
        .max(LIMITS.questions)
        .default([]),
      origin,
      offers: z.array(offer).max(LIMITS.choices).optional(),
    }),
    output: ok({ outcome: outcome.optional().describe('Absent while Sayso is paused') }),
  },
  hookEvent: {
    about: "For a client's hook: say what just happened in the client.",
    access: 'agent',
    input: z.object({
      ...asAgent,
      event: z.enum([
        'started',
        'prompted',
        'edited',
        'ran',
        'stopped',
        'failed',
        'interrupted',
        'showsPrompt',
        'promptAnswered',
        'promptDropped',
        'formClosed',
        'subagentEnded',
        'cleared',
        'ended',
      ]),
      text: longText
        .optional()
        .describe("The person's prompt, the agent's last message, the failure, or what a prompt asks"),
      errorCode: name.optional().describe("The client's own name for the failure"),
      hookCall: hookCall.optional(),
      card: name.optional().describe('The card whose edit made this call'),
      declined: z.array(hookCall).max(100).optional().describe("Refused at the client's own prompt"),
      lacksNote: z.boolean().optional().describe('Its model heard nothing of a yes before the tool ran'),
      shownCall: gate.input
        .pick({ tool: true, input: true })
        .optional()
        .describe('The call whose prompt shows'),
      isReminder: z.boolean().optional().describe('The prompt has shown for a while, and may have a card'),
      subagentId,
      origin: origin.optional().describe('For a stop'),
      wakes: z.boolean().optional().describe('Whether a reply reaches the client while it is idle'),
      unattended: z.boolean().optional().describe('Nobody sits at this run, so it makes no stop'),
      watch: watchedTurn.optional(),
      about: aboutClient.optional(),
      deliver,
    }),
    output: ok({
      items,
      approval: outcome.optional().describe('Of the call that ran, if its note or edit is still untold'),
    }),
  },
  hookWake: {
    about: "For a client's hook: wait until something comes for an idle agent, or it is at work again.",
    access: 'agent',
    input: z.object({ ...asAgent, waitMs }),
    output: ok({ items }),
  },
} satisfies Table

const client = z.string().describe('An id from `knownClients`')

const connection = z.object({
  client,
  found: z.boolean().describe('It seems to be installed on this machine'),
  byHand: z.boolean().optional().describe('The person pastes its entry, which `sayso setup` prints'),
  onlyShows: z.boolean().optional().describe('Its prompts show in Sayso, and are answered in its terminal'),
  state: z.enum(['off', 'connected', 'untrusted', 'stale', 'broken']),
  problem: z.string().optional(),
  fix: z.string().optional(),
})
export type Connection = z.infer<typeof connection>

const askOffer = z.object({ fact: z.string(), about: z.string(), detail: z.string() })
export type AskOffer = z.infer<typeof askOffer>

const setupReport = z.object({
  changes: z.array(z.object({ path, holds: z.string(), diff: z.string() })),
  steps: z.array(z.string()).describe('What is left for the person to do'),
  askOffer: askOffer
    .optional()
    .describe('The client asks for nothing by itself, and `ask` would change that'),
})
export type SetupReport = z.infer<typeof setupReport>

const clientRules = z.object({
  rules: z.array(listedRule).describe('What importRules takes'),
  skipped: z.array(z.object({ rule: z.string(), why: z.string() })),
  files: z.array(path).describe('Where they were found'),
})
export type ClientRules = z.infer<typeof clientRules>

export const clientPersonOperations = {
  clientRules: {
    about: "Read a client's own rules, for an import. Only for the owner, at the host's own machine.",
    access: {
      role: 'localOwner',
      refusal: ({ client }: { client: string }) => [
        "Only the owner, at the host's own machine, can read a client's settings there.",
        `Run \`sayso rules import ${client}\` on the machine where the agent works.`,
      ],
    },
    reach: EVERY_SESSION,
    input: z.object({
      client,
      session: name.optional().describe("Read this Session's project, and not the person's own settings"),
    }),
    output: ok(clientRules.shape),
  },
  knownClients: {
    about: 'List the agent clients that Sayso can connect to.',
    access: 'reviewer',
    reach: NO_SESSION,
    input: z.object({}),
    output: ok({
      clients: z.array(
        z.object({ id: name, title: name, hasRules: z.boolean().describe('Its rules can be imported') }),
      ),
    }),
  },
  clients: {
    about: "See how the agent clients on the host's machine are connected.",
    access: { role: 'localOwner', resultForOthers: { ok: true } },
    reach: NO_SESSION,
    input: z.object({}),
    output: ok({
      connections: z.array(connection).optional().describe("Only for the owner, at the host's own machine"),
    }),
  },
  setupClient: {
    about: "Connect or disconnect an agent client. Only for the owner, at the host's own machine.",
    access: {
      role: 'localOwner',
      refusal: ({ client }: { client: string }) => [
        "Only the owner, at the host's own machine, can change a client's settings there.",
        `Run \`sayso setup ${client}\` on the machine where the agent works.`,
      ],
    },
    reach: EVERY_SESSION,
    input: z.object({
      client,
      remove: z.boolean().default(false),
      dryRun: z.boolean().default(false),
      ask: z.boolean().default(false),
    }),
    output: ok(setupReport.shape),
  },
} satisfies Table
