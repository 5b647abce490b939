// What Copilot has been told that it may do and may not. None of it is in a hook's input.
import { join } from 'node:path'
import { type Fields, fieldsOf, listOf, stringsIn, textOf } from '../../../shared/json'
import { attempt } from '../../platform/attempt'
import { bytesAt } from '../../platform/jsonLines'
import { realPath } from '../../platform/realPath'
import { findRepository, sessionRoot } from '../../platform/repository'
import type { Surroundings } from '../../platform/surroundings'
import { type CommandLine, commandLineOf, hasFlag, isDriven, isScripted, valuesOf } from './commandLine'
import { copilotFolder, jsonFilesIn, settingsIn } from './folder'

/** As in its `--allow-tool`: `shell`, `write`, `url` or an MCP server's name, perhaps narrowed to a `subject`. */
export interface Pattern {
  kind: string
  subject?: string
}

export interface Permissions {
  /** It puts no call to the person: it runs all, or a reviewer or a program answers, or it refuses what is left. */
  asksNobody: boolean
  allowed: Pattern[]
  /** It may work in folders besides the project's. */
  reachesFurther: boolean
  denied: Pattern[]
  hasDenyFlag: boolean
  /** Why it may refuse what is not in `denied`, as the end of a sentence. */
  mayDenyMore?: string
}

const TRANSCRIPT_BYTES = 32 * 1024 * 1024
const MANAGED_SETTINGS = ['/etc/github-copilot', '/Library/Application Support/GitHubCopilot'].map((folder) =>
  join(folder, 'managed-settings.json'),
)
const SAYSO_HOOK = /sayso-launcher|sayso hook /

const isOn = (value = ''): boolean => /^(true|1|yes|on|y)$/i.test(value.trim())
const asUrl = (subject?: string): Pattern => ({ kind: 'url', subject })

function patternOf(text: string): Pattern {
  const [, kind = '', subject] = /^([^(]*)(?:\((.*)\))?/s.exec(text) ?? []
  return { kind, subject: subject || undefined }
}

/** A "don't ask again" that the person gave in its own dialog. */
function patternsOfApproval({ kind, commandIdentifiers, serverName, toolName }: Fields): Pattern[] {
  if (kind === 'commands') return stringsIn(commandIdentifiers).map((subject) => ({ kind: 'shell', subject }))
  if (kind === 'mcp') return [{ kind: String(serverName), subject: textOf(toolName) }]
  return [{ kind: String(kind === 'custom-tool' ? toolName : kind) }]
}

/** The data of each event of one type, oldest first. No other line is parsed, since a transcript can be long. */
function eventsIn(transcript: Buffer, type: string): Fields[] {
  const start = `{"type":"${type}"`
  const found: Fields[] = []
  for (let at = transcript.indexOf(start); at >= 0; at = transcript.indexOf(start, at + 1)) {
    const end = transcript.indexOf('\n', at)
    const line = transcript.toString('utf8', at, end < 0 ? undefined : end)
    const data = attempt(() => JSON.parse(line).data)
    if (data) found.push(fieldsOf(data))
  }
  return found
}

/** The person can change both modes while it runs, and then only its transcript knows. */
function modesOf(line: CommandLine, transcript: Buffer): { mode: unknown; isManual: boolean } {
  const [flagged] = [
    ...['autopilot', 'plan'].filter((mode) => hasFlag(line, `--${mode}`)),
    ...valuesOf(line, '--mode'),
  ]
  // Only in its terminal does a resumed conversation get its permissions back.
  const resumedAt = isScripted(line) ? Math.max(0, transcript.lastIndexOf('{"type":"session.resume"')) : 0
  const changed = eventsIn(transcript.subarray(resumedAt), 'session.permissions_changed').at(-1)
  const asks = changed?.mode ?? changed?.allowAllPermissionMode ?? changed?.allowAllPermissions
  return {
    mode: eventsIn(transcript, 'session.mode_changed').at(-1)?.newMode ?? flagged,
    isManual: changed
      ? ['manual', 'off', 'false'].includes(String(asks))
      : !hasFlag(line, '--allow-all', '--yolo', '--assisted-approval'),
  }
}

/** The settings that hold in `cwd`, with each file of hooks, and what the person has approved there for good. */
async function settingsFor(
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<{ files: Fields[]; saved: Fields[] }> {
  const root = findRepository(cwd)?.worktree ?? cwd
  const inFolder = (name: string): string => join(copilotFolder(env), name)
  const inProject = (name: string): string => join(root, '.github', name)
  const paths = [
    ...['config.json', 'settings.json'].map(inFolder),
    ...['copilot/settings.json', 'copilot/settings.local.json'].map(inProject),
    ...[inFolder('hooks'), inProject('hooks')].flatMap(jsonFilesIn),
    ...MANAGED_SETTINGS,
  ]
  const { locations } = await settingsIn(inFolder('permissions-config.json'))
  const places = new Set([cwd, root, sessionRoot(cwd)].flatMap((path) => [path, realPath(path)]))
  return {
    files: await Promise.all(paths.map(settingsIn)),
    saved: [...places].map((place) => fieldsOf(fieldsOf(locations)[place])),
  }
}

function hasPolicy({ permissions }: Fields): boolean {
  const { deny, ask, limitTo } = fieldsOf(permissions)
  return stringsIn([deny, ask]).length > 0 || limitTo !== undefined
}

/** Of two hooks that answer one request, it may follow the one that allows. */
function hasOtherPermissionHook({ hooks }: Fields): boolean {
  const { permissionRequest, PermissionRequest } = fieldsOf(hooks)
  const entries = [permissionRequest, PermissionRequest].flatMap(listOf)
  return entries.some((entry) => !SAYSO_HOOK.test(JSON.stringify(entry)))
}

function whyItMayDenyMore(line: CommandLine, mode: unknown, files: Fields[]): string | undefined {
  if (!line.isOwn) return 'its command line could not be read'
  if (mode === 'plan') return 'it is in plan mode'
  if (files.some(hasPolicy)) return 'its settings hold a policy'
  return files.some(hasOtherPermissionHook) ? 'it has another permission hook' : undefined
}

export async function permissionsOf(fields: Fields, around: Surroundings): Promise<Permissions> {
  const { env } = around
  const { files, saved } = await settingsFor(textOf(fields.cwd) ?? '.', env)
  const setting = (...names: string[]): string[] =>
    files.flatMap((file) => names.flatMap((name) => stringsIn(file[name])))

  const line = commandLineOf(around)
  const transcript = bytesAt('end', textOf(fields.transcriptPath) ?? '', TRANSCRIPT_BYTES)
  const { mode, isManual } = modesOf(line, transcript)
  const forSession = eventsIn(transcript, 'permission.completed')
    .map(({ result }) => fieldsOf(result))
    .filter(({ kind }) => kind === 'approved-for-session')
  const approvals = [
    ...saved.flatMap((place) => listOf(place.tool_approvals)),
    ...forSession.map(({ approval }) => fieldsOf(approval)),
  ]
  return {
    asksNobody:
      !isManual ||
      mode === 'autopilot' ||
      isDriven(line) ||
      hasFlag(line, '--allow-all-tools') ||
      isOn(env.COPILOT_ALLOW_ALL) ||
      isOn(env.COPILOT_ASSISTED_APPROVAL),
    allowed: [
      ...valuesOf(line, '--allow-tool').map(patternOf),
      ...[...valuesOf(line, '--allow-url'), ...setting('allowedUrls', 'allowed_urls')].map(asUrl),
      ...(hasFlag(line, '--allow-all-urls') ? [asUrl()] : []),
      ...approvals.flatMap(patternsOfApproval),
    ],
    reachesFurther:
      hasFlag(line, '--allow-all-paths', '--add-dir') ||
      saved.some((place) => stringsIn(place.allowed_directories).length > 0),
    denied: [
      ...valuesOf(line, '--deny-tool').map(patternOf),
      ...[...valuesOf(line, '--deny-url'), ...setting('deniedUrls', 'denied_urls')].map(asUrl),
    ],
    hasDenyFlag: hasFlag(line, '--deny-tool', '--deny-url'),
    mayDenyMore: whyItMayDenyMore(line, mode, files),
  }
}
