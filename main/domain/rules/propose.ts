import type { PersonResult } from '../../../shared/contract'
import { maskSecrets } from '../../../shared/secrets'
import { withMarks } from '../../../shared/text'
import { hostOf, subjectField } from './callRule'
import { isIncidental, plainForm } from './harmless'
import { judge, type Policy, unansweredParts } from './judge'
import { type CommandPart, everyPart, type FilePart, needsRule, type Part, type Scene } from './part'
import { inside, spellings } from './pathRule'
import { pathsLike, rootInPattern } from './pathSpellings'
import { contextOf } from './places'
import { risksOf } from './risks'
import { ruleMistake } from './rule'
import { isCertain, isComputed, isOption } from './shell/word'
import { isPowerShell, type SplitCall } from './splitCall'

export type Proposal = Omit<PersonResult<'proposeRules'>, 'ok'>
type Proposed = Proposal['rules'][number]

const MOST_RULES = 20
const MOST_ASK_RULES = 5
const LONGEST_RULE = 2000

/** Whether these allow rules, added to the policy, would answer the call. */
export function wouldAllow(rules: string[], call: SplitCall, policy: Policy, scene: Scene): boolean {
  const added = rules.map((rule) => ({ list: 'allow' as const, rule }))
  return judge(call, { ...policy, rules: [...policy.rules, ...added] }, scene).verdict === 'allow'
}

/** The narrowest allow rules that would answer this call from now on. */
export function propose(call: SplitCall, policy: Policy, scene: Scene): Proposal {
  const ruling = judge(call, policy, scene)
  if (ruling.verdict === 'allow') return { rules: [], obstacle: `${ruling.reason} No new rule is needed.` }
  if (ruling.enforced) return { rules: [], obstacle: `${ruling.reason} An allow rule would not change that.` }
  const none = { rules: [], obstacle: 'No exact rule fits this action. You can write one under Rules.' }

  const context = contextOf(call, scene)
  const open = unansweredParts(call, policy, scene).map((part) =>
    part.kind === 'command' ? plainForm(part, context) : part,
  )
  if (open.length === 0 || everyPart(open).some(varies) || open.some(({ kind }) => kind === 'doubt'))
    return none
  const redirects = call.script !== undefined && open.some(({ kind }) => kind === 'file')
  const proposed = redirects
    ? [{ exact: shellRule(call, call.script?.trim()) }]
    : open.flatMap((part) => rulesFor(part, call, scene))
  const rules = [...new Map(proposed.map((rule) => [rule.exact, rule])).values()]
  const exact = rules.map((rule) => rule.exact)
  if (exact.some((rule) => maskSecrets(rule) !== rule)) {
    const obstacle =
      'An exact rule would keep a password or key in config.json. You can write a wider one under Rules.'
    return { rules: [], obstacle }
  }
  const fit = exact.length <= MOST_RULES && exact.every(isFit)
  return fit && wouldAllow(exact, call, policy, scene) ? { rules } : none
}

/** Each rule that `propose` might give for this call, whatever the policy. It makes no ruling, and so is quick. */
export function candidateRules(call: SplitCall, scene: Scene): Proposed[] {
  const context = contextOf(call, scene)
  const rules = call.parts.filter(needsRule).flatMap((part): Proposed[] => {
    if (part.kind === 'doubt') return []
    if (part.kind === 'file' && call.script !== undefined)
      return [{ exact: shellRule(call, call.script.trim()) }]
    return rulesFor(part.kind === 'command' ? plainForm(part, context) : part, call, scene)
  })
  return [...new Map(rules.map((rule) => [rule.exact, rule])).values()]
}

/** The narrowest ask rules that would stop this call next time, and hold no key. Failing those, its tool. */
export function askRulesFor(call: SplitCall, scene: Scene): string[] {
  const context = contextOf(call, scene)
  const parts = call.parts.filter(needsRule)
  const main = parts.filter((part) => !isIncidental(part, context))
  const rules = (main.length > 0 ? main : parts)
    .slice(0, MOST_ASK_RULES)
    .flatMap((part) => rulesFor(part, call, scene))
    .flatMap(
      ({ exact, wider }) =>
        [exact, wider].find((rule) => rule && isFit(rule) && maskSecrets(rule) === rule) ?? [],
    )
  return rules.length > 0 ? [...new Set(rules)] : [call.name]
}

const shellRule = (call: SplitCall, pattern = ''): string =>
  `${isPowerShell(call) ? 'PowerShell' : 'Bash'}(${pattern})`

function isFit(rule: string): boolean {
  return rule.length <= LONGEST_RULE && !ruleMistake(rule) && withMarks(rule) === rule
}

/** Whether the same words could do something else next time. A message that differs does not count. */
function varies(part: Part): boolean {
  if (part.kind !== 'command') return false
  const { assignments, words, usage, input } = part
  const messages = usage.arguments.filter(
    ({ role, option, word }) => role === 'text' && option && !word.splits,
  )
  const runsItsInput =
    usage.program.runs && input && words.slice(1).every(({ shape }) => shape.startsWith('-'))
  return (
    Boolean(runsItsInput) ||
    [...assignments, ...words].some(
      (word) => !isCertain(word) && !messages.some((one) => one.word.raw === word.raw),
    )
  )
}

function rulesFor(part: Part, call: SplitCall, scene: Scene): Proposed[] {
  if (part.kind === 'command') {
    // What is risky gets no wider rule in one click. The person can still type one.
    const isRisky = risksOf({ ...call, parts: [part] }, scene).length > 0
    const wider = isRisky ? undefined : widerRule(part, call)
    // Such as a commit message from a here-document, which never comes twice.
    if (wider && part.words.some(isComputed)) return [{ exact: wider }]
    return [{ exact: shellRule(call, part.text), wider }]
  }
  if (part.kind === 'file') return fileRules(part, scene)
  if (call.name.includes('*')) return []
  if (call.kind === 'fetch') {
    const host = hostOf(call.url)
    return host && !host.includes('*') ? [{ exact: `WebFetch(domain:${host})` }] : []
  }
  const field = subjectField(call)
  // The same search is seldom made twice, so a rule for one query would be of no use.
  const subject = field && field !== 'query' ? String(call.fields[field]) : undefined
  if (subject !== undefined)
    return subject.includes('*') ? [] : [{ exact: `${call.name}(${subject})`, wider: call.name }]
  return [{ exact: call.name, wider: call.kind === 'mcp' ? `mcp__${call.server}` : undefined }]
}

/** The program with its subcommand or script, such as `git commit`, `npm run build` or `python check.py`. */
function widerRule(
  { assignments, words, usage, vouchedAt }: CommandPart,
  call: SplitCall,
): string | undefined {
  const [program, second] = words
  const runsAnything = usage.program.runs !== undefined
  if (vouchedAt > 0 || !program || (runsAnything && (!second || isOption(second)))) return undefined
  const isName = (index: number): boolean => /^[a-z][\w:-]*$/.test(words[index]?.raw ?? '')
  const kept = second?.raw === 'run' && isName(2) ? 3 : runsAnything || isName(1) ? 2 : 1
  return shellRule(call, `${[...assignments, ...words.slice(0, kept)].map((word) => word.raw).join(' ')}:*`)
}

function fileRules({ path, access }: FilePart, scene: Scene): Proposed[] {
  const { dirname, parse } = pathsLike(scene.cwd)
  const tool = access === 'read' ? 'Read' : 'Edit'
  const patternFor = (file: string): string => {
    const steps = inside(scene.root, file) ?? inside(scene.realPath(scene.root), file)
    const pattern =
      steps === undefined ? `${rootInPattern(file)}/${inside(parse(file).root, file)}` : `/${steps}`
    return pattern.replace(/[*?[\]\\]/g, '\\$&').replace(/\/$/, '')
  }
  const file = spellings(path, scene.cwd, scene)[0] ?? path
  const folder = `${tool}(${patternFor(dirname(file))}/**)`
  const isSearch = access === 'read' && path.endsWith('/*')
  return [isSearch ? { exact: folder } : { exact: `${tool}(${patternFor(file)})`, wider: folder }]
}
