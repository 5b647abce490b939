import type { ListedRule, Ruling } from '../../../shared/contract/gate'
import { shorten } from '../../../shared/text'
import { asksThroughSayso, guardFor } from './guard'
import { isIncidental } from './harmless'
import { allowingRule, stopMatcher } from './matching'
import { everyPart, needsRule, type Part, type Scene } from './part'
import { type CallContext, contextOf } from './places'
import { namesTool, type Rule, readingsOf } from './rule'
import { isPowerShell, type SplitCall } from './splitCall'

export interface Policy {
  /** Those in force for this agent in this Session. */
  rules: ListedRule[]
  /** From `requiredTools`. */
  required: string[]
}

/** What can be found about a part, from the most binding to the least. */
const SEVERITIES = ['denied', 'twoPeople', 'enforced', 'unanswered', 'allowed', 'asking'] as const

interface Finding {
  severity: (typeof SEVERITIES)[number]
  rule: string | null
  reason: string
}

const GUARD = "Sayso's guard"
const REQUIRED = 'SAYSO_REQUIRE_TOOLS'
const ASKING: Finding = {
  severity: 'asking',
  rule: 'Asking through Sayso',
  reason: 'Asking through Sayso needs no approval.',
}
const MOST_PARTS_SHOWN = 100

const readRules = new WeakMap<ListedRule, Rule[]>()
const readForPowerShell = new WeakMap<ListedRule, Rule[]>()

export function cachedReadings(listed: ListedRule, inPowerShell: boolean): Rule[] {
  const cache = inPowerShell ? readForPowerShell : readRules
  const known = cache.get(listed)
  if (known) return known
  const rules = readingsOf(listed, inPowerShell)
  cache.set(listed, rules)
  return rules
}

const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity)
const strictest = (findings: Finding[]): Finding =>
  findings.reduce((worst, finding) => (rank(finding) < rank(worst) ? finding : worst))
const quote = (part: Part): string => `\`${shorten(part.text.slice(0, 1000), 120)}\``

function verdictOf({ severity }: Finding): Ruling['verdict'] {
  if (severity === 'denied') return 'deny'
  return severity === 'allowed' || severity === 'asking' ? 'allow' : 'ask'
}

/** Deny beats ask, ask beats allow, and no match is ask. */
export function judge(call: SplitCall, policy: Policy, scene: Scene): Ruling {
  const findingFor = partChecker(contextOf(call, scene), policy)
  const found = call.parts.flatMap((part) => {
    const finding = findingFor(part)
    return finding ? [{ part, finding }] : []
  })
  const nothing: Finding = { severity: 'unanswered', rule: null, reason: 'It runs no command.' }
  const decisive = found.length > 0 ? strictest(found.map(({ finding }) => finding)) : nothing
  return {
    verdict: verdictOf(decisive),
    rule: decisive.rule,
    reason: decisive.reason,
    enforced: rank(decisive) <= SEVERITIES.indexOf('enforced'),
    twoPeople: decisive.severity === 'twoPeople',
    parts: found.slice(0, MOST_PARTS_SHOWN).map(({ part, finding }) => ({
      text: shorten(part.text.slice(0, 4000), 500),
      verdict: verdictOf(finding),
      rule: finding.rule,
    })),
  }
}

function partChecker(context: CallContext, policy: Policy): (part: Part) => Finding | undefined {
  const { call, scene, places } = context
  const rules = policy.rules.flatMap((listed) => cachedReadings(listed, isPowerShell(call)))
  const allows = rules.filter(({ list }) => list === 'allow')
  const stoppers = rules
    .filter(({ list }) => list !== 'allow')
    .map((rule) => ({ rule, matches: stopMatcher(rule, context) }))
  const guard = guardFor(call, scene, places)
  const names = [call.name, call.knownAs ?? [], call.requiredAs ?? []]
    .flat()
    .map((name) => name.toLowerCase())
  const isRequired = policy.required.some((name) => names.some((tool) => namesTool(name, tool)))

  let hasMainCommand: boolean | undefined

  function servesOthers(part: Part): boolean {
    hasMainCommand ??= call.parts.some((other) => other.kind === 'command' && !isIncidental(other, context))
    return hasMainCommand && isIncidental(part, context)
  }

  function objections(part: Part): Finding[] {
    const findings = stoppers.flatMap(({ rule: { rule, list }, matches }): Finding[] => {
      const how = matches(part)
      if (!how) return []
      const says = (severity: Finding['severity'], words: string): Finding[] => [
        { severity, rule, reason: `${quote(part)} ${words} ${rule}.` },
      ]
      const verb = { plainly: 'falls under', seemingly: 'looks like a case of', possibly: 'may fall under' }[
        how
      ]
      if (list === 'twoPeople') return says('twoPeople', `needs two people: it ${verb} the rule`)
      if (list === 'deny' && how === 'plainly') return says('denied', 'is denied by the rule')
      return says(how === 'possibly' ? 'unanswered' : 'enforced', `${verb} the ${list} rule`)
    })
    const guarded = guard(part)
    if (guarded) {
      findings.push({
        severity: 'enforced',
        rule: GUARD,
        reason: `${quote(part)} ${guarded}, which no rule can allow.`,
      })
    }
    return findings
  }

  function answer(part: Part): Finding {
    if (isRequired)
      return {
        severity: 'enforced',
        rule: REQUIRED,
        reason: `${call.name} always needs approval (${REQUIRED}).`,
      }
    const rule = allowingRule(allows, part, context)?.rule
    if (rule) return { severity: 'allowed', rule, reason: `${quote(part)} is allowed by the rule ${rule}.` }
    const doubt = everyPart([part]).find((inner) => inner.kind === 'doubt')
    const writes = part.kind === 'file' && call.script !== undefined
    const reason = doubt
      ? `${quote(part)} is asked, because ${doubt.why}.`
      : writes
        ? `${quote(part)} writes a file.`
        : `No rule allows ${quote(part)}.`
    return { severity: 'unanswered', rule: null, reason }
  }

  return (part) => {
    const findings = everyPart([part]).flatMap(objections)
    if (asksThroughSayso(part, call)) {
      // `sayso run` puts its command before these same rules, so asking here too would ask twice.
      const binding = findings.filter(({ severity, rule }) => severity === 'denied' || rule === GUARD)
      return strictest([...binding, ASKING])
    }
    if (needsRule(part) || isRequired) {
      const finding = answer(part)
      if (finding.severity !== 'unanswered' || !servesOthers(part)) findings.push(finding)
    }
    return findings.length > 0 ? strictest(findings) : undefined
  }
}

/** The parts that no allow rule answers for. */
export function unansweredParts(call: SplitCall, policy: Policy, scene: Scene): Part[] {
  const findingFor = partChecker(contextOf(call, scene), policy)
  return call.parts.filter((part) => needsRule(part) && findingFor(part)?.severity === 'unanswered')
}
