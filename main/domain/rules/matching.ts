import { fitsCall, fitsField } from './callRule'
import { allowsScript, wordsAllowed } from './commandRule'
import { foldersAreKnown, isIncidental, onlyLooks, plainForm } from './harmless'
import { type CommandPart, everyPart, type FilePart, needsRule, type Part } from './part'
import { allowsPath } from './pathRule'
import type { CallContext } from './places'
import { namesTool, type Rule, SUBAGENT_RULES } from './rule'
import type { Word } from './shell/word'
import type { SplitCall } from './splitCall'
import { type Meeting, meeting, stopsScript } from './stopCommand'
import { fileMatcher, protectsFile } from './stopFile'

/** The tool's name under which the read-only preset stands among the allow rules. */
const READ_ONLY = 'preset:read-only'

/** Whether a tool's name, from a rule, covers this part of a call. Read, Edit and Bash each name a family. */
function covers(name: string, part: Part, call: SplitCall): boolean {
  const tool = (call.knownAs ?? call.name).toLowerCase()
  if (namesTool(name, tool) || namesTool(name, call.name.toLowerCase())) return true
  if (name === 'bash' || name === 'powershell') return call.kind === 'shell' && call.dialect === name
  if (name === 'read') return call.kind === 'read' || call.kind === 'search'
  if (name === 'edit') return call.kind === 'edit'
  if (name === 'write') return call.kind === 'edit' && part.kind === 'file' && part.access === 'create'
  return SUBAGENT_RULES.includes(name) && SUBAGENT_RULES.includes(tool)
}

/** Returns a function that says how closely a deny, ask or twoPeople rule matches a part. */
export function stopMatcher(rule: Rule, context: CallContext): (part: Part) => Meeting | undefined {
  const { call, scene } = context
  const { pattern } = rule
  const { script } = call
  const isSwitch = (): boolean =>
    script === undefined || /^(run_in_background|dangerouslyDisableSandbox)\s*:/.test(pattern ?? '')
  const wholly = (): boolean =>
    pattern === undefined ||
    (isSwitch() && fitsField(rule, call)) ||
    (script !== undefined && stopsScript(rule, script))
  const isAmong = (commands: Word[][]): boolean =>
    commands.some((words) => ['plainly', 'seemingly'].includes(meeting(rule, { words }, scene.home) ?? ''))
  let stopsAll: boolean | undefined
  let meetsFile: ((file: FilePart) => Meeting | undefined) | undefined

  return (part) => {
    if (part.kind === 'variable') return undefined
    if (covers(rule.tool, part, call)) {
      stopsAll ??= wholly()
      if (stopsAll || (part.kind === 'call' && fitsCall(rule, call))) return 'plainly'
      if (part.kind === 'doubt' && part.unread) return 'possibly'
      if (part.kind === 'command') {
        const how = meeting(rule, part, scene.home)
        return how !== 'plainly' && isAmong(part.mayRun) ? 'seemingly' : how
      }
    }
    if (part.kind !== 'file' || pattern === undefined || !protectsFile(rule, part)) return undefined
    meetsFile ??= fileMatcher(rule, context)
    return meetsFile(part)
  }
}

/** The allow rule that answers for a part, with all that it runs in turn. */
export function allowingRule(rules: Rule[], part: Part, context: CallContext): Rule | undefined {
  const { call, scene, places } = context
  const forms = part.kind === 'command' ? [...new Set([part, plainForm(part, context)])] : []
  const isRedirection = part.kind === 'file' && call.script !== undefined

  const allowsCommand = (rule: Rule, command: CommandPart): boolean => {
    const spelled = wordsAllowed(rule, command)
    if (spelled === undefined) return false
    return (
      spelled >= command.vouchedAt ||
      command.inner.every(
        (inner) => !needsRule(inner) || isIncidental(inner, context) || allowingRule(rules, inner, context),
      )
    )
  }

  return rules.find((rule) => {
    const { tool, pattern } = rule
    if (tool === READ_ONLY) return pattern === undefined && onlyLooks(part, context)
    if (isRedirection && tool === 'edit' && pattern !== undefined)
      return foldersAreKnown(context) && allowsPath(pattern, places(part.path), scene)
    if (!covers(tool, part, call)) return false
    if (pattern === undefined) return everyPart([part]).every((one) => one.kind !== 'doubt' || one.onlyWrites)
    if (call.script !== undefined && allowsScript(rule, call.script)) return true
    if (part.kind === 'call') return fitsCall(rule, call)
    if (part.kind === 'file') return !isRedirection && allowsPath(pattern, places(part.path), scene)
    return forms.some((command) => allowsCommand(rule, command))
  })
}
