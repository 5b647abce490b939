import type { AgentInput } from '../../shared/contract'
import type { Outcome } from '../../shared/contract/approval'
import type { Offer } from '../../shared/contract/card'
import type { AskOffer, Connection, WatchedTurn } from '../../shared/contract/clients'
import type { RuleList } from '../../shared/contract/gate'
import type { Fields } from '../../shared/json'
import type { SentCall, ToolReaders } from '../../shared/toolCall'
import type { Scene } from '../domain/rules/part'
import type { SplitCall } from '../domain/rules/splitCall'
import type { Surroundings } from '../platform/surroundings'
import type { SettingsFile } from './setup/settingsFile'

/** All that is true of one coding agent alone. Other code asks what a client can do, never which it is. */
export interface ClientAdapter {
  /** As in `sayso setup ID`. */
  id: string
  title: string
  /**
   * `folders` are where its own installer puts it, under the home folder. With `readOnlyArgs`, for Autopilot,
   * it answers a prompt on stdin and saves no conversation, which the person's next resume would pick up.
   */
  program: { name: string; folders?: string[]; readOnlyArgs?: string }
  /** What runs its hook lines on Windows. With `none`, an entry names a program and its `args`. */
  windowsShell: 'bash' | 'cmd' | 'powershell' | 'none'
  can: Capability[]
  /** The environment variables that it sets for the programs that it starts. With `inside`, only its hooks are told the conversation. */
  variables: { conversation: string[]; pid?: string; project?: string; inside?: string; others?: string[] }
  /** Its name as an MCP client, how long it lets a call wait, and the `_meta` key of its conversation. */
  mcp?: { name: RegExp; waitLimitMs: number; conversationKey?: string }
  /** If one process may serve several terminals: the argument that marks it, and each terminal's title. */
  sharedProcess?: {
    argument: string
    terminalTitle(conversation: string, cwd: string, env: NodeJS.ProcessEnv): string | undefined
  }
  /** It has no hooks, but stands between an editor and an agent, which may be another client of the list. */
  isProxy?: boolean
  /** If it speaks the Agent Client Protocol: the arguments that make it. */
  acp?: {
    args: string[]
    /** The exact name that it gives there, by which `readCall` is chosen. */
    name?: string
    /** It shows the editor no prompt of a subagent's, so only its hooks can bring those. */
    hidesSubagents?: boolean
    /** Pure. A call as its own source shows it to be, where the protocol alone says too little for an allow rule. */
    readCall?(call: Fields, request: Fields, cwd: string): Reading | undefined
  }
  /** Its tools that no other client in the list has. A name means the same whoever sends it. */
  tools?: ToolReaders

  /** If it also runs the hooks that were set up for another client: whose, and how to tell what it sends them. */
  borrowsHooks?: { of: string; sent(fields: Fields): boolean }

  /** Adds what its events leave out and its files have. All else is given these fields. */
  completeFields?(fields: Fields, env: NodeJS.ProcessEnv): Promise<Fields>
  /** Pure. Gives nothing for an event that Sayso has no use for, and throws on a malformed one. */
  readEvent(fields: Fields): ClientEvent | undefined
  /** Pure. What can still be made out of malformed input, if a tool would run unless it is refused. */
  salvageCall(text: string): { input: string; cwd?: string } | undefined
  /** Pure. `fields` is what `readEvent` was given, or empty for a salvaged call. */
  reply(verdict: Verdict, to: ClientEvent['type'], fields: Fields): Reply
  /** Only a refusal reaches its model before a tool runs, so notes and messages wait until the tool has run. */
  isDeafBeforeTool?: boolean
  /** For a client that gives its calls no id: how it will report `use` once that has run with an edited input. */
  asEdited?(use: ToolUse, input: unknown): ToolUse
  /** Whether its model would get only a part of this refusal of a permission prompt. */
  cutsRefusal?(text: string): boolean
  /** Whether its own reviewer answers this prompt if Sayso does not. It may read the transcript. */
  hasAutomaticReviewer?(fields: Fields): boolean
  /** For a client that runs no hook when its model fails. The host calls it, and it reads the transcript. */
  readFailure?(turn: WatchedTurn): Failure | undefined
  /** Whether nobody sits at this run of it, so that it makes no stop and must not be kept waiting to be woken. */
  isUnattended?(env: NodeJS.ProcessEnv, pid: number): boolean
  /** Whether its hooks leave out the folder that this call runs in, which its transcript then has. */
  omitsWorkdir?(use: ToolUse): boolean
  /** Loaded only when a person is needed, or a call's folder. */
  loadTranscript?(): Promise<{ transcriptOf(fields: Fields): Transcript }>
  /** For a client whose hooks come before its own rules, and overrule them. */
  loadOwnRules?(): Promise<{
    ownRuling(call: SplitCall, scene: Scene, fields: Fields, around: Surroundings): Promise<OwnRuling>
  }>
  /** Reads its own permission rules: the person's, or with `project` those in that folder. It runs nothing. */
  loadRules?(): Promise<{ readRules(project?: string): Promise<FoundRule[]> }>
  /** Loaded on demand, since a hook runs before every tool call and needs none of it. */
  loadSetup(): Promise<{ setupFor(target: Target): ClientSetup | Promise<ClientSetup> }>
}

export type Capability =
  | 'allow' // Sayso's yes answers its permission prompt.
  | 'editBeforeTool' // It runs an edited call when a rule asked,
  | 'editAtPrompt' // and when its own prompt did.
  | 'showDialogMeanwhile' // Its own prompt shows while the card is open.
  | 'beWoken' // A message starts a turn while it is idle.
  | 'beWokenAfterNotice' // The same, but once for each notice that it gives, such as that a prompt shows.
  | 'shareProcess' // One process may serve several terminals.

export interface ToolUse {
  tool: string
  input: Fields
  id?: string
  /** Why the agent wants it. */
  reason?: string
  /** Too little is known of it for an allow rule to answer. */
  alwaysAsk?: boolean
  /** The part of the input that is the same in every event about this call. */
  essence: unknown
  /** What stands for the tool in every such event, if its name differs between them. */
  family?: string
}

/** What a client would make of a call if Sayso said nothing. */
export interface OwnRuling {
  /** It would run the call or refuse it, and ask nobody. */
  settlesIt: boolean
  /** It may have a denial that Sayso cannot weigh, so no allow rule answers. */
  mayDeny: boolean
  /** For the card: what a yes would overrule. */
  warning?: string
}

/** A call in the words of rules. `lacksInput` means that the tool is known, and its arguments are not. */
export type Reading = Pick<ToolUse, 'tool' | 'input' | 'reason' | 'alwaysAsk'> & { lacksInput?: boolean }

export type DialogCard = Pick<
  AgentInput<'hookBridge'>,
  'bridge' | 'title' | 'detail' | 'questions' | 'offers'
>

/** Why a turn failed: the client's own name for it, and its words. */
export type Failure = { code?: string; message?: string }

/**
 * What happened in a client. A `dialog` is a question or a plan that it shows by itself, and that Sayso
 * can answer too. With `showsPrompt` only the terminal can, and `text` is what it asks.
 */
export type ClientEvent = {
  conversation?: string
  cwd?: string
  subagent: boolean
  subagentId?: string
  /** Calls that the person has refused at its own prompt, which no event reports. */
  declined?: ToolUse[]
} & (
  | { type: 'started'; after?: 'clear' | 'compact' }
  | { type: 'prompted'; text?: string; watch?: WatchedTurn }
  | { type: 'stopped'; text?: string }
  | { type: 'failed'; text?: string; errorCode?: string }
  | { type: 'showsPrompt'; text?: string; isReminder?: boolean }
  | { type: 'beforeTool'; call: ToolUse; asks?: string }
  | { type: 'permission'; call: ToolUse; offers?: Offer[] }
  | { type: 'ran' | 'promptAnswered' | 'promptDropped'; call: ToolUse }
  | { type: 'dialog'; call: ToolUse; card: DialogCard }
  | { type: 'notice' }
  | { type: 'interrupted' | 'formClosed' | 'subagentEnded' | 'cleared' | 'ended' }
)

/** One entry of a transcript. Those that the model wrote in one go have the same `message`, if the client tells. */
export type Step =
  | { type: 'prompt' }
  | { type: 'text'; text: string; message?: string }
  | ({ type: 'call'; id: string; message?: string; workdir?: string } & SentCall)
  | { type: 'result'; id: string; ok: boolean }

/** A client's own record of the conversation that a hook is about. Each method reads a bounded part, afresh. */
export interface Transcript {
  /** How long after a hook starts its call may still be missing. */
  trailsByMs?: number
  /** Its kind or name, if the hook is a subagent's. The steps are then the subagent's own. */
  subagent?: string
  stepsFromEnd(): Iterable<Step>
  /** The folder that the agent works in. */
  folder?(): string | undefined
  firstPrompt(): string | undefined
  title(): string | undefined
}

/** What Sayso has to say about an event. Each `text` is for the model. A yes that `defers` leaves the client's own rules in force. */
export type Verdict =
  | { type: 'allow'; editedInput?: unknown; offer?: string; text?: string; defers?: boolean }
  | { type: 'deny' | 'inform' | 'wake'; text: string }
  | { type: 'answer'; outcome: Outcome }

/** An empty reply says nothing, which is never a permission. */
export type Reply = { stdout?: object; stderr?: string; exitCode?: number }

/** One of a client's own rules: in Sayso's syntax with the same meaning, or with why that cannot be. */
export type FoundRule = { file: string; rule: string } & ({ list: RuleList } | { why: string })

/** A client to connect to the data folder `home`: for this user, or for `project` alone. `ask` takes up its `askOffer`. */
export type Target = { client: ClientAdapter; home: string; project?: string; ask?: boolean }

export type Standing = Pick<Connection, 'state' | 'problem' | 'fix'>

export type AgentCommand = { title: string; words: string[] }
export type PastedEntry = { editor: string; path: string; entry: object }

export interface ClientSetup {
  /** Where it keeps this user's settings. */
  userFolder: string
  files: SettingsFile[]
  /** What is left for the person after setup: why to restart it, and any further steps. */
  readsAtStart: string
  steps?: string[]
  /** Whether it runs a hook twice that both the user's and the project's settings hold. */
  repeatsHooks?: boolean
  /** For a client that the person connects by hand: what to paste where, to run these agents. */
  entries?(agents: AgentCommand[]): PastedEntry[]
  hasHooks(): boolean
  /** For a client that asks for nothing, as it is set up now. */
  askOffer?(): AskOffer | undefined
  /** Why it will pass over its hooks file, even once setup has written it. */
  whyIgnored?(): string | undefined
  /** The setting by which the person has turned off what setup put in. */
  switchedOff?(): string | undefined
  /** How it stands once all is in place, if it needs more, such as the person's trust. */
  standing?(): Standing
  /** The client's own word on the same. It starts the client, so only `sayso doctor` asks. */
  askStanding?(): Promise<Standing | undefined>
}
