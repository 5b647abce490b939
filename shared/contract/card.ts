import { z } from 'zod'
import { evidence, gathered } from './evidence'
import { longText, milliseconds, path, prose, textUpToBytes, textUpToCharacters } from './fields'
import { CONTEXT_LIMITS, LIMITS } from './limits'

export const ui = z.enum(['options', 'approve', 'ask', 'info', 'secret'])
export type Ui = z.infer<typeof ui>

const sentChoice = z.union([
  prose,
  z.strictObject({
    label: prose,
    detail: prose.optional().describe('What follows from picking it'),
    recommended: z.boolean().optional(),
  }),
])
const sentChoices = z.array(sentChoice).max(LIMITS.choices)

const sentQuestion = z.strictObject({
  title: prose,
  why: prose.optional(),
  choices: sentChoices,
  multi: z.boolean().optional().describe('Several choices may be picked'),
})

export const link = z.strictObject({
  label: z.string().max(500).optional(),
  path: path.optional(),
  url: z.string().min(1).max(8192).optional(),
  approval: z.string().min(1).max(200).optional().describe('Another card, by id or ref'),
})
export type Link = z.infer<typeof link>

/** A card as an agent sends it. All is optional here: an update keeps what it leaves out. */
export const cardFields = z.object({
  title: longText.optional().describe('The question, on one line'),
  ui: ui.optional().describe('Default: options when there are choices or questions, else ask'),
  context: prose.optional().describe('The subtitle: why this matters now'),
  choices: sentChoices.optional().describe('The options of a card with one question'),
  questions: z.array(sentQuestion).max(LIMITS.questions).optional(),
  detail: longText.optional().describe('Markdown'),
  links: z.array(link).max(LIMITS.links).optional().describe('References: a path, a url or an approval'),
  summaryFile: path.optional().describe('A Markdown, patch or HTML file to show as the Summary page'),
  summaryHtml: textUpToBytes(LIMITS.summaryPageBytes)
    .optional()
    .describe('The Summary page itself, for a caller on another machine'),
  diff: z
    .string()
    .trim()
    .min(1)
    .max(250)
    .optional()
    .describe('A git range to show, such as main..HEAD. HEAD is all that is not committed, new files too'),
  toFile: path.optional().describe('For a secret card: the new file that receives the value'),
  expires: z.string().optional().describe('A duration such as 10m, after which the card lapses'),
  expiresMs: milliseconds.optional().describe('The same, in milliseconds'),
})
export type CardFields = z.infer<typeof cardFields>

const choice = z.object({
  label: z.string(),
  detail: z.string().optional(),
  recommended: z.boolean().optional(),
})
export type Choice = z.infer<typeof choice>

export const question = z.object({
  title: z.string(),
  why: z.string().optional(),
  choices: z.array(choice),
  multi: z.boolean().optional(),
})
export type Question = z.infer<typeof question>

export const warning = z.object({
  code: z.enum([
    'TITLE_LONG',
    'NO_SUBTITLE',
    'SUBTITLE_LONG',
    'NO_RECOMMENDED',
    'MANY_OPTIONS',
    'NO_CONSEQUENCE',
    'UNLINKED_PATH',
    'SUMMARY_INCOMPLETE',
  ]),
  message: z.string(),
})
export type Warning = z.infer<typeof warning>

/** What a command inherits from its caller. An approval is bound to all of it. */
export const environment = z.object({
  variables: z
    .array(z.object({ name: z.string(), value: z.string().nullable() }))
    .optional()
    .describe('With secrets masked; null where a variable is not set'),
  hiddenDigest: z.string().max(200).optional().describe('A hash of the values that are masked or cut short'),
  programs: z.array(path).optional().describe("Where the PATH leads, for programs that are not the system's"),
  pipedInput: z.boolean().optional().describe('It reads a pipe or a file, which the card cannot show'),
})
export type Environment = z.infer<typeof environment>

/** What a gated card would let run. It never changes. */
const action = z.object({
  tool: z.string(),
  input: z.unknown(),
  cwd: z.string(),
  digest: z.string(),
  pins: z
    .array(z.object({ path: z.string(), sha256: z.string().nullable() }))
    .optional()
    .describe('Files whose content the approval is bound to; null where a file is too large to pin'),
  environment: environment.optional(),
  risks: z.array(z.string()).optional().describe('Plain notes on what is risky in it'),
  editable: z.boolean().optional().describe('The person may change the input before approving'),
  rule: z.string().optional().describe('The rule that made this a question'),
  alwaysAsk: z.boolean().optional().describe('Its asker lets no allow rule answer for the person'),
})
export type Action = z.infer<typeof action>

const recentCall = z.object({
  tool: textUpToCharacters(CONTEXT_LIMITS.callCharacters),
  text: textUpToCharacters(CONTEXT_LIMITS.callCharacters).describe('Its command, file or address'),
  ok: z.boolean().describe('False if it failed or was refused'),
})
export type RecentCall = z.infer<typeof recentCall>

/** What a person would see above the prompt in the terminal. All of it is the agent's own text. */
export const agentContext = z.object({
  said: textUpToCharacters(CONTEXT_LIMITS.saidCharacters)
    .optional()
    .describe('What the agent wrote to the person since its last tool call'),
  task: textUpToCharacters(CONTEXT_LIMITS.taskCharacters)
    .optional()
    .describe('What this run was first asked to do, or its title'),
  recent: z
    .array(recentCall)
    .max(CONTEXT_LIMITS.calls)
    .optional()
    .describe('The calls before this one, oldest first'),
  subagent: textUpToCharacters(CONTEXT_LIMITS.callCharacters)
    .optional()
    .describe('Its kind or name, when a subagent asks'),
})
export type AgentContext = z.infer<typeof agentContext>

/** Which running client asks, for a card that comes through a hook. */
export const origin = z.object({
  client: z.string().max(100),
  branch: z.string().max(300).optional(),
  terminal: z.string().max(300).optional(),
  inEditor: z.boolean().optional().describe('An editor shows its prompts, and `terminal` names that'),
  prompt: prose.optional().describe("The person's latest prompt"),
  releasable: z.boolean().optional().describe('The client can show its own prompt instead'),
  askRule: z
    .object({ rule: textUpToCharacters(300), file: path })
    .optional()
    .describe("The ask rule in the client's own settings that covers the call"),
  ...agentContext.shape,
})
export type Origin = z.infer<typeof origin>

/** A way of saying yes that the client itself proposes, such as the mode that follows a plan. */
export const offer = z.object({ id: z.string().max(100), label: prose, detail: prose.optional() })
export type Offer = z.infer<typeof offer>

export const workerState = z.enum(['working', 'ready', 'blocked', 'failed', 'done'])
export type WorkerState = z.infer<typeof workerState>

export const progress = z.object({
  state: workerState,
  step: z.string().optional(),
  checks: z.object({ passed: z.number(), failed: z.number(), undetermined: z.number() }).optional(),
})
export type Progress = z.infer<typeof progress>

/** Why an agent stands still: its turn ended by asking, its turn failed, or its client shows a prompt. */
export const stop = z.enum(['question', 'error', 'terminal'])
export type Stop = z.infer<typeof stop>

/** One version of a card, as admitted: choices are objects and paths are absolute. */
export const card = z.object({
  ui,
  title: z.string(),
  context: z.string(),
  detail: z.string(),
  questions: z.array(question),
  links: z.array(link),
  asSent: z.object({ title: z.string(), context: z.string() }).optional().describe('On a tidied card'),
  summary: z
    .object({ path: z.string().optional(), digest: z.string().optional() })
    .optional()
    .describe("The asker's own page: a file on the host, or with no path a page that came with the card"),
  evidence: z.array(evidence).optional().describe('Facts from the checkout, beside what the agent says'),
  gathered: gathered.optional().describe('Where the evidence came from'),
  toFile: z.string().optional(),
  progress: progress.optional(),
  action: action.optional().describe('On a gated card'),
  bridge: z.enum(['question', 'plan']).optional().describe("A copy of the client's own card"),
  stop: stop.optional().describe('On a card that Sayso made because its agent stands still'),
  replyWaits: z
    .boolean()
    .optional()
    .describe("On a stop whose agent cannot be woken: a reply waits for the person's next prompt"),
  origin: origin.optional(),
  offers: z.array(offer).optional(),
  twoPeople: z.boolean().optional().describe('Two different people must approve'),
})
export type PublicCard = z.infer<typeof card>
