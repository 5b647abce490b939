import { type CommandPart, everyPart, type FilePart, needsRule, type Part, type Scene } from './part'
import { inside } from './pathRule'
import { type CallContext, contextOf, foldersEntered, MOST_FOLDERS } from './places'
import { operandsOf, takesOnlyText } from './programs/usage'
import { isSecretPath, picksSecrets } from './secretFiles'
import { ANY_NAME, globShapes } from './shell/globs'
import { EDGE, isCertain, isComputed, mayVanish, textOf, type Word } from './shell/word'
import { isPowerShell, type SplitCall } from './splitCall'

/** Settings that change how a program reports, and never what it runs or touches. */
const HARMLESS_SETTING =
  /^((CI|NO_COLOR|FORCE_COLOR|CLICOLOR|TERM|COLUMNS|LANG|LC_[A-Z]+|RUST_BACKTRACE|RUST_LOG|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE|NODE_NO_WARNINGS|GIT_OPTIONAL_LOCKS)=[\w.,:=-]*|TZ=\w[\w/+-]*|NODE_ENV=(test|development)|(GIT_)?PAGER=(cat)?)$/

const hasHarmlessSettings = ({ assignments }: CommandPart): boolean =>
  assignments.every(({ shape }) => HARMLESS_SETTING.test(shape))

/** `./ls` and `LS` may be any program. */
const isBareName = (word: Word | undefined): boolean => /^([a-z][a-z\d.-]*|[[:])$/.test(word?.shape ?? '')

/** The path from the top of the checkout, for each place that a file may be. Undefined if one is outside. */
function inCheckout(shape: string, { scene, places }: CallContext, fromTop?: boolean): string[] | undefined {
  // A wildcard may stand for no folder at all, or for `..`.
  const mayClimb = /\0.*\/\.\.(\/|$)|(^|\/)\.\0[^/]*\//.test(shape.replace(/^\0[^\0*]{1,7}\0\//, ''))
  if (mayClimb || isComputed({ raw: shape, shape })) return undefined
  const realRoot = scene.realPath(scene.root)
  const paths = places(shape, fromTop).map((path) => inside(scene.root, path) ?? inside(realRoot, path))
  return paths.length > 0 && paths.every((path) => path !== undefined) ? paths : undefined
}

function isHarmlessFile({ access, path, use, fromTop }: FilePart, context: CallContext): boolean {
  const isSearch = context.call.kind === 'search'
  const printsAnyFile = use === undefined && !isSearch && path.endsWith(`/${ANY_NAME}`)
  if (access !== 'read' || printsAnyFile) return false
  return (isSearch && !path.includes(EDGE) ? globShapes(path) : [path]).every(
    (shape) => !picksSecrets(shape) && inCheckout(shape, context, fromTop)?.some(isSecretPath) === false,
  )
}

function isHarmlessCommand(command: CommandPart, context: CallContext): boolean {
  const { words, usage, inner, onlyWraps } = command
  const { looks, looksWith, flags } = usage.program
  if (!isBareName(words[0]) || !hasHarmlessSettings(command)) return false
  if (!inner.every((part) => isHarmlessPart(part, context))) return false
  if (onlyWraps) return inner.some(({ kind }) => kind === 'command')
  if (!looks || usage.strangeAt !== undefined) return false
  if (
    looksWith?.test(
      operandsOf(usage)
        .map(({ word }) => textOf(word))
        .join(' '),
    ) === false
  )
    return false
  const takesAnyText = flags === undefined && takesOnlyText(usage.program)
  return (
    takesAnyText ||
    !(
      usage.arguments.some(({ word }) => isComputed(word)) ||
      usage.options.some(({ name }) => name.includes(EDGE))
    )
  )
}

function isHarmlessPart(part: Part, context: CallContext): boolean {
  if (part.kind === 'file') return isHarmlessFile(part, context)
  return part.kind === 'command' && isHarmlessCommand(part, context)
}

/** Whether every folder that the call moves to is known, so that its relative paths are too. */
export function foldersAreKnown({ call }: CallContext): boolean {
  const isLost = (part: Part): boolean =>
    part.kind === 'command' &&
    part.usage.program.movesShell === true &&
    (part.inLoop ||
      part.words.length !== 2 ||
      part.words.some(mayVanish) ||
      /^[-+]/.test(textOf(part.words[1])))
  const folders = foldersEntered(call.parts)
  return (
    folders.length <= MOST_FOLDERS / 2 &&
    folders.every((shape) => isCertain({ raw: shape, shape })) &&
    !everyPart(call.parts).some(isLost)
  )
}

const confined = new WeakMap<CallContext, boolean>()

/** What one part does depends on the rest: where they move to, what they redirect, which variables they use. */
function staysInCheckout(context: CallContext): boolean {
  const { call, scene } = context
  const stays =
    confined.get(context) ??
    // Outside a repository the current folder stands in for the checkout, which the home folder must never do.
    (inside(scene.realPath(scene.root), scene.realPath(scene.home)) === undefined &&
      !/[/\\]\.(ssh|aws|gnupg|kube)([/\\]|$)/.test(scene.root) &&
      foldersAreKnown(context) &&
      [scene.cwd, ...foldersEntered(call.parts)].every(
        (folder) => inCheckout(folder, context)?.some(isSecretPath) === false,
      ) &&
      call.parts.every((part) => part.kind !== 'file' || !part.implied || isHarmlessFile(part, context)))
  confined.set(context, stays)
  return stays
}

const usesVariables = ({ call }: CallContext): boolean =>
  everyPart(call.parts).some(({ kind }) => kind === 'variable')

/**
 * Whether a part only looks at the checkout. This is what the read-only preset allows.
 * It leaves out PowerShell, where `sort` and `find` are other programs and `env:` is a folder.
 */
export const onlyLooks = (part: Part, context: CallContext): boolean =>
  !isPowerShell(context.call) &&
  isHarmlessPart(part, context) &&
  staysInCheckout(context) &&
  !usesVariables(context)

/**
 * Whether a call only looks at the checkout: it writes nothing, runs none of the project's code, reaches no
 * network, and names nothing outside the checkout and no well-known secret file. It knows of no rules.
 */
export function isHarmless(call: SplitCall, scene: Scene): boolean {
  const context = contextOf(call, scene)
  return call.parts.some(needsRule) && call.parts.every((part) => onlyLooks(part, context))
}

/** A `cd` within the checkout, or a filter such as `| tail -20`, which only serves the commands beside it. */
export function isIncidental(part: Part, context: CallContext): boolean {
  if (part.kind !== 'command') return false
  const { movesShell, filters } = part.usage.program
  if (movesShell) return isHarmlessPart(part, context) && staysInCheckout(context)
  return filters === true && part.input !== undefined && part.inner.length === 0 && onlyLooks(part, context)
}

/** The command without harmless settings, wrappers and leading options: `npm test` for `CI=1 timeout 60 npm test`. */
export function plainForm(command: CommandPart, context: CallContext): CommandPart {
  const { assignments, words, usage, inner, onlyWraps } = command
  if (!isBareName(words[0]) && assignments.length === 0) return command
  if (!hasHarmlessSettings(command)) return command
  if (onlyWraps && isBareName(words[0]) && !usage.program.runs && !usage.program.wraps?.addsWords) {
    const wrapped = inner.find((part) => part.kind === 'command')
    if (wrapped) return plainForm(wrapped, context)
  }
  const at = usage.subcommands[0]?.at ?? 1
  const folders = usage.arguments.filter((argument) => argument.at < at)
  const isLeadHarmless =
    (usage.strangeAt ?? at) >= at &&
    folders.every(({ word, role }) => role === 'folder' && isCertain(word) && inCheckout(word.shape, context))
  const dropped = isLeadHarmless ? at - 1 : 0
  if (words.length === 0 || dropped + assignments.length === 0) return command
  const kept = words.toSpliced(1, dropped)
  return {
    ...command,
    text: kept.map(({ raw }) => raw).join(' '),
    assignments: [],
    words: kept,
    vouchedAt: command.vouchedAt && Math.max(1, command.vouchedAt - dropped),
  }
}
