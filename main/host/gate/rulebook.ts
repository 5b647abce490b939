import { homedir } from 'node:os'
import type { ListedRule, RuleWarning, Ruling } from '../../../shared/contract/gate'
import { isWithin, type Limit } from '../../../shared/contract/permission'
import type { Agent, ApprovalRecord } from '../../domain/approvals/record'
import { askedAction } from '../../domain/approvals/record'
import type { Proposal } from '../../domain/rules'
import type { Policy } from '../../domain/rules/judge'
import type { Scene } from '../../domain/rules/part'
import { pathsLike } from '../../domain/rules/pathSpellings'
import { requiredTools } from '../../domain/rules/rule'
import type { WhyWithheld } from '../../evidence/withhold'
import { realPath } from '../../platform/realPath'
import { findRepository } from '../../platform/repository'
import type { Config, Section } from '../config/config'
import type { Core } from '../core/core'
import { type GrantTable, grantTable } from '../store/grants'
import { type RemoteFolders, remoteFolders } from '../store/remoteFolders'

/** A tool call, with who makes it and where. */
export interface ToolUse {
  tool: string
  input: unknown
  session?: string
  /** Whose grants count. */
  asker?: Agent
  machine?: string
  cwd?: string
  root?: string
  checkout?: string
  home?: string
  requireTools?: string
}

type Place = Omit<ToolUse, 'tool' | 'input'>

/** What the rules make of one call. Each is worked out when it is asked for, under the rules of that moment. */
export interface RuleCheck {
  readonly ruling: Ruling
  headline(): string
  risks(): string[]
  proposal(): Proposal
  /** What a proposal could hold, whatever the rules are. */
  candidates(): Proposal['rules']
  askRules(): string[]
  wouldAllow(rules: string[]): boolean
  /** Whether these rules by themselves would stop the call, or else allow some part of it. */
  effectOf(rules: ListedRule[]): 'stop' | 'allow' | undefined
}

function once<Value extends object>(work: () => Value): () => Value {
  let value: Value | undefined
  return () => (value ??= work())
}

/** The rules in force: those of config.json, the grants to running agents, and the host's required tools. */
export class Rulebook {
  readonly section: Section<ListedRule[]>
  readonly grants: GrantTable
  readonly #remoteFolders: RemoteFolders

  constructor(
    private readonly core: Pick<Core, 'readToolCall' | 'store' | 'clock' | 'feed'>,
    private readonly config: Config,
    readonly requireTools: string | undefined,
  ) {
    this.section = config.rules(requireTools)
    this.grants = grantTable(core.store.db)
    this.#remoteFolders = remoteFolders(core.store.db)
    this.section.onChange(() => core.feed.publish(() => [{ type: 'topic', topic: 'rules' }]))
  }

  async check(use: ToolUse): Promise<RuleCheck> {
    const domain = await import('../../domain/rules')
    const scene = this.#sceneOf(use)
    const policy = (): Policy => ({
      rules: this.#rulesFor(use),
      required: requiredTools(this.requireTools, use.requireTools),
    })
    const call = domain.splitCall(use, this.core.readToolCall(use))
    const ruling = once(() => domain.judge(call, policy(), scene))
    return {
      get ruling() {
        return ruling()
      },
      headline: () => domain.headlineOf(call, scene),
      risks: once(() => domain.risksOf(call, scene)),
      candidates: once(() => domain.candidateRules(call, scene)),
      proposal: () => domain.propose(call, policy(), scene),
      askRules: () => domain.askRulesFor(call, scene),
      wouldAllow: (rules) => domain.wouldAllow(rules, call, policy(), scene),
      effectOf: (rules) => domain.effectOf(rules, call, scene),
    }
  }

  /** Which files the rules keep off this asker's cards. */
  async withholding(place: Place): Promise<WhyWithheld> {
    const { whyWithheld } = await import('../../domain/rules')
    const scene = this.#sceneOf(place)
    const rules = this.#rulesFor({ asker: place.asker })
    return (paths) => whyWithheld(paths, rules, scene)
  }

  /** Each rule, with what a person should know of it. One that has been used does match, whatever it looks like. */
  async warned(rules: ListedRule[], limit?: Limit): Promise<(ListedRule & { warning?: RuleWarning })[]> {
    const { warningOn } = await import('../../domain/rules/warnings')
    const { sessions, ruleUses } = this.core.store
    const names = sessions
      .all()
      .map(({ name }) => name)
      .filter((name) => isWithin(limit, name))
    return rules.map((rule) => {
      const warning = warningOn(rule, names)
      return warning?.kind === 'neverMatches' && ruleUses.of(rule).uses > 0 ? rule : { ...rule, warning }
    })
  }

  /** Call it in the transaction that makes a card of this use. */
  saveRemoteFolders({ machine, cwd, root, checkout = root, home }: ToolUse): void {
    if (machine && cwd) this.#remoteFolders.set(machine, cwd, { checkout, home })
  }

  /** Checks a card's action again, under the rules as they are now. */
  recheck(
    { asker, machine, card }: ApprovalRecord,
    { tool, input, cwd }: ToolUse,
    { withGrants = true } = {},
  ): Promise<RuleCheck> {
    // The caller's own required tools are not known here, but the card says that they made it.
    const requireTools = askedAction(card)?.rule === 'SAYSO_REQUIRE_TOOLS' ? tool : undefined
    const ruleRoots = machine && cwd ? this.#remoteFolders.get(machine, cwd) : {}
    const who = withGrants ? { asker } : { session: asker.session }
    return this.check({ tool, input, cwd, requireTools, machine, ...who, ...ruleRoots })
  }

  #sceneOf(place: Place): Scene {
    const home = place.home ?? homedir()
    const { resolve } = pathsLike(place.cwd ?? home)
    const cwd = resolve(place.cwd ?? home)
    // An agent on another machine must not make the host read its own disk.
    const disk = place.machine
      ? { root: place.checkout ?? place.root ?? cwd, realPath: resolve }
      : { root: findRepository(cwd)?.worktree ?? cwd, realPath }
    return { cwd, home, dataFolder: this.config.home, ...disk }
  }

  #rulesFor({ asker, session = asker?.session }: Place): ListedRule[] {
    // A slip of letter case must not switch off a rule that stops something, nor widen one that allows.
    const holds = (rule: ListedRule): boolean =>
      rule.session === undefined ||
      (rule.list === 'allow'
        ? rule.session === session
        : rule.session.toLowerCase() === session?.toLowerCase())
    const granted = asker ? this.grants.of(asker, this.core.clock.now()) : []
    return [
      ...this.section.current().filter(holds),
      ...granted.map(({ rule }) => ({ list: 'allow' as const, rule })),
    ]
  }
}
