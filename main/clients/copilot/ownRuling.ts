// Where it is unsure, this leans towards leaving a call to Copilot, which then runs, refuses or asks as it always did.
import { tmpdir } from 'node:os'
import { dirname, resolve } from 'node:path'
import { type Fields, textOf } from '../../../shared/json'
import { hostOf } from '../../domain/rules/callRule'
import { isHarmless } from '../../domain/rules/harmless'
import type { Part, Scene } from '../../domain/rules/part'
import { inside } from '../../domain/rules/pathRule'
import { fitsWildcard } from '../../domain/rules/rule'
import { textOf as wordText } from '../../domain/rules/shell/word'
import type { SplitCall } from '../../domain/rules/splitCall'
import type { Surroundings } from '../../platform/surroundings'
import type { OwnRuling } from '../adapter'
import { isReadOnly } from './mcpServers'
import { type Pattern, type Permissions, permissionsOf } from './permissions'

/** What it takes for read-only, beyond the programs that only look at files. */
const READS =
  /^(ps|printenv|df|id|uname|date|which|gh \w+ (list|view|status|diff|checks)|(get|select|measure|test|resolve)-\w+)( |$)/i

const stemOf = (subject: string): string[] =>
  subject
    .replace(/[: ]?\*$/, '')
    .trim()
    .split(/\s+/)

/** The host that a pattern for addresses is about, without any wildcard in front. */
const domainOf = (subject: string): string => subject.replace(/^\w+:\/\/|\*\.?|[/:].*/g, '').toLowerCase()

function namesPath({ kind, subject = '*' }: Pattern, path: string): boolean {
  const wanted = subject.replace(/^\.\//, '').replaceAll('\\', '/').toLowerCase()
  const whole = `/${path}`.replaceAll('\\', '/').toLowerCase()
  return kind === 'write' && fitsWildcard(`*/${wanted.replace(/^\//, '')}`, whole)
}

/** Whether a pattern is about a call that is not a shell's. */
function namesCall(pattern: Pattern, call: SplitCall): boolean {
  const { kind, subject } = pattern
  if (call.kind === 'edit') return call.files.some(({ path }) => namesPath(pattern, path))
  if (call.kind === 'mcp') return kind === call.server && fitsWildcard(subject ?? '*', call.tool)
  if (call.kind === 'fetch') return kind === 'url' && !!hostOf(call.url)?.endsWith(domainOf(subject ?? ''))
  return kind === call.name
}

function mayRefuse(pattern: Pattern, call: SplitCall): boolean {
  if (call.kind !== 'shell') return namesCall(pattern, call)
  const { kind, subject } = pattern
  const script = call.command.replace(/['"\\]/g, '').toLowerCase()
  if (kind === 'url') return script.includes(subject ? domainOf(subject) : '://')
  if (kind !== 'shell')
    return call.parts.some(
      (part) => part.kind === 'file' && part.access !== 'read' && namesPath(pattern, part.path),
    )
  const words = script.split(/[\s;&|()`]+/)
  const isSaid = (wanted: string): boolean =>
    words.some((word) => fitsWildcard(wanted, word) || word.endsWith(`/${wanted}`))
  return stemOf((subject ?? '').toLowerCase())
    .filter(Boolean)
    .every(isSaid)
}

function runsScript(call: SplitCall, { allowed, reachesFurther }: Permissions, scene: Scene): boolean {
  const commands = allowed.filter(({ kind }) => kind === 'shell')
  const isNear = (path: string): boolean =>
    reachesFurther ||
    (!path.startsWith('~') &&
      [scene.root, tmpdir(), '/dev'].some((folder) => inside(folder, resolve(scene.cwd, path)) !== undefined))

  function runs(part: Part): boolean {
    if (part.kind === 'file') {
      const mayUse =
        part.implied || part.access === 'read' || allowed.some((one) => namesPath(one, part.path))
      return mayUse && isNear(part.path)
    }
    if (part.kind !== 'command') return part.kind === 'variable'
    const words = part.words.map(wordText)
    const isApproved = ({ subject = '' }: Pattern): boolean =>
      stemOf(subject).every((wanted, at) => fitsWildcard(wanted, words[at] ?? ''))
    const { program, strangeAt } = part.usage
    const operands = words.slice(1 + part.usage.subcommands.length).filter((word) => !word.startsWith('-'))
    const looks =
      program.looks && strangeAt === undefined && program.looksWith?.test(operands.join(' ')) !== false
    return commands.some(isApproved) || ((looks || READS.test(words.join(' '))) && part.inner.every(runs))
  }
  return commands.some(({ subject }) => !subject) || call.parts.every(runs)
}

function runsUnasked(call: SplitCall, permissions: Permissions, scene: Scene, ownFolder: string): boolean {
  if (call.kind === 'shell') return isHarmless(call, scene) || runsScript(call, permissions, scene)
  // It keeps its plan and its notes beside its transcript.
  if (call.kind === 'edit' && call.files.every(({ path }) => inside(ownFolder, resolve(scene.cwd, path))))
    return true
  return permissions.allowed.some((pattern) => namesCall(pattern, call))
}

export async function ownRuling(
  call: SplitCall,
  scene: Scene,
  fields: Fields,
  around: Surroundings,
): Promise<OwnRuling> {
  const permissions = await permissionsOf(fields, around)
  const ownFolder = dirname(textOf(fields.transcriptPath) ?? '/dev/null/none')
  const { asksNobody, denied, hasDenyFlag, mayDenyMore } = permissions
  const settlesIt =
    asksNobody ||
    denied.some((pattern) => mayRefuse(pattern, call)) ||
    runsUnasked(call, permissions, scene, ownFolder) ||
    (call.kind === 'mcp' && (await isReadOnly(call.server, call.tool, around.env)))
  // A flag that names Sayso's server has settled it. Any other would cost a card for leave to ask a question.
  const asksThePerson = call.kind === 'mcp' && call.server === 'sayso'
  const warning = `Copilot CLI might refuse this by itself, since ${mayDenyMore}. A yes here overrules that.`
  return {
    settlesIt,
    mayDeny: !!mayDenyMore || (hasDenyFlag && !asksThePerson),
    warning: mayDenyMore && !settlesIt ? warning : undefined,
  }
}
