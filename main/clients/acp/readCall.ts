import { dirname, resolve } from 'node:path'
import type { ToolKind } from '@agentclientprotocol/sdk'
import { type Fields, fieldsOf, isFields, isText, listOf, textOf } from '../../../shared/json'
import { keepStart, paragraphs } from '../../../shared/text'
import type { SentCall } from '../../../shared/toolCall'
import { quoteCommand } from '../../domain/rules/shell/quote'
import { thisSystem } from '../../platform/system'
import type { Reading } from '../adapter'
import { namesIn } from './unifiedDiff'

// A tool call of the protocol, in the words of rules. What is only guessed may be stopped by one, and is never allowed.

const PATH_FIELDS = ['path', 'file_path', 'filePath', 'filepath', 'fileName', 'absolute_path']
/** Beside a command, these change nothing about what runs. Any other field might. */
const IDLE_FIELDS = ['description', 'justification', 'commands', 'timeout', 'timeout_ms', 'run_in_background']
const ONLY_A_TITLE = 'The agent gives only this title, which may not be all that the call does.'
const ASKS_MORE = 'The agent asks for more than the call itself, such as to reach outside the project.'
const MCP_NAME = /^mcp__\S+?__\S+$/

const unique = (texts: unknown[]): string[] => [...new Set(texts.filter(isText))]
const diffsOf = ({ content }: Fields): Fields[] => listOf(content).filter(({ type }) => type === 'diff')
const urlsIn = ({ title }: Fields): string[] => textOf(title)?.match(/https?:\/\/[^\s"'`<>]+/gi) ?? []

function pathsOf({ locations, rawInput, asksMore }: Fields): string[] {
  const located = listOf(locations).map(({ path }) => path)
  const paths = unique([...located, ...PATH_FIELDS.map((name) => fieldsOf(rawInput)[name])])
  // It names the folder that it asks about beside the file, and the call touches only the file.
  return asksMore
    ? paths.filter((path) => !paths.some((file) => file !== path && dirname(file) === path))
    : paths
}

/** The words that the agent shows with a call. */
const textsOf = ({ content }: Fields): string[] =>
  listOf(content).flatMap((each) => textOf(fieldsOf(each.content).text) ?? [])

/** An editor runs `command` in a shell as it stands, and quotes only the arguments. */
export function commandLine(command: unknown, args?: unknown): string | undefined {
  const line = Array.isArray(command) ? quoteCommand(command.map(String)) : textOf(command)
  return line && Array.isArray(args) && args.length > 0 ? `${line} ${quoteCommand(args.map(String))}` : line
}

export function shellCall(command: string, folder: unknown, cwd: string, more: Fields = {}): Reading {
  const workdir = isText(folder) && resolve(cwd, folder) !== resolve(cwd) ? resolve(cwd, folder) : undefined
  const input = { command, ...(workdir && { workdir }), ...more }
  // Nothing says which shell an agent uses on Windows.
  if (thisSystem.usesPowerShell) return { tool: 'PowerShell', input, alwaysAsk: true }
  return { tool: 'Bash', input, alwaysAsk: Object.keys(more).length > 0 }
}

function shell(call: Fields, cwd: string): Reading | undefined {
  const { command, args, cwd: folder, workdir, ...others } = fieldsOf(call.rawInput)
  const line = commandLine(command, args)
  const known = line ?? (call.kind === 'execute' ? textOf(call.title) : undefined)
  if (!known) return undefined
  const more = Object.fromEntries(Object.entries(others).filter(([name]) => !IDLE_FIELDS.includes(name)))
  const read = shellCall(known, workdir ?? folder, cwd, more)
  const why = textOf(others.description) ?? textOf(others.justification)
  if (!line) return { ...read, alwaysAsk: true, reason: paragraphs(ONLY_A_TITLE, why, ...textsOf(call)) }
  const title = call.title === line ? undefined : textOf(call.title)
  return { ...read, alwaysAsk: read.alwaysAsk || call.kind !== 'execute', reason: why ?? title }
}

/** Version 1 has one file's old and new text, and version 2 a list of changes. */
function filesIn({ path, oldText, newText, changes }: Fields): Fields[] {
  if (isText(path)) return [{ path, access: isText(oldText) ? 'write' : 'create', oldText, newText }]
  return listOf(changes).map(({ operation, path, oldPath }) => {
    if (operation === 'move') return { path: oldPath, access: 'write', movedTo: path }
    if (operation === 'copy') return { path, access: 'create', copyOf: oldPath }
    return { path, access: operation === 'add' ? 'create' : operation === 'delete' ? 'delete' : 'write' }
  })
}

function edit(call: Fields, cwd: string): Reading | undefined {
  const diffs = diffsOf(call)
  const changed = diffs.flatMap(filesIn).filter(({ path }) => isText(path))
  const seen = new Set(
    unique(changed.flatMap(({ path, movedTo }) => [path, movedTo])).map((path) => resolve(cwd, path)),
  )
  const named = unique(pathsOf(call).map((path) => resolve(cwd, path))).filter((path) => !seen.has(path))
  const files = [
    ...changed,
    ...named.map((path) => ({ path, access: call.kind === 'delete' ? 'delete' : 'write' })),
  ]
  if (files.length === 0) return undefined
  const sent = fieldsOf(call.rawInput)
  const hasTexts = files.every((file) => 'newText' in file)
  const patches = unique([...diffs.map(({ patch }) => fieldsOf(patch).text), sent.diff])
  const diff = hasTexts ? undefined : textOf(patches.join('\n'))
  const isShown = hasTexts || diff !== undefined
  // A patch may touch files that the call does not list, and a move or a copy has a second end.
  const hasMore =
    (diff?.match(/^(\+\+\+ |\*\*\* \w+ File:)/gm)?.length ?? 0) > files.length ||
    namesIn(diff).some(
      (name) => ![...seen, ...named].some((path) => path.replaceAll('\\', '/').endsWith(name)),
    ) ||
    changed.some((file) => 'copyOf' in file) ||
    (call.kind === 'move' && changed.length === 0)
  return {
    tool: 'EditFiles',
    input: { ...(!isShown && sent), files, ...(diff && { diff }) },
    alwaysAsk: hasMore,
  }
}

function read(call: Fields): Reading | undefined {
  const paths = pathsOf(call)
  if (paths.length === 0) return undefined
  return paths.length > 1
    ? { tool: 'ReadFiles', input: { paths } }
    : { tool: 'Read', input: { file_path: paths[0] } }
}

/** Each agent's search has patterns of its own, which may lead out of the folder. */
const search = (call: Fields): Reading => ({
  tool: 'Grep',
  input: { ...fieldsOf(call.rawInput), path: pathsOf(call)[0] },
  reason: textOf(call.title),
  alwaysAsk: true,
})

function fetch(call: Fields): Reading | undefined {
  const sent = fieldsOf(call.rawInput)
  if (isText(sent.url)) return { tool: 'WebFetch', input: sent }
  const [url] = urlsIn(call)
  const reason = paragraphs(ONLY_A_TITLE, textOf(call.title))
  return url ? { tool: 'WebFetch', input: { ...sent, url }, reason, alwaysAsk: true } : undefined
}

function other(call: Fields): Reading {
  const { name, title, rawInput } = call
  const tool = keepStart((textOf(name) ?? textOf(title) ?? 'a tool').trim().replace(/\s+/g, ' '), 100)
  return {
    tool,
    input: isFields(rawInput) || rawInput == null ? fieldsOf(rawInput) : { input: rawInput },
    reason: paragraphs(title !== tool && textOf(title), ...textsOf(call)) || undefined,
    alwaysAsk: !(tool === name && MCP_NAME.test(tool) && isFields(rawInput)),
  }
}

function byKind(call: Fields, cwd: string): Reading | undefined {
  const kind = (call.kind ?? undefined) as ToolKind | undefined
  if (kind === 'execute') return shell(call, cwd)
  if (kind === 'edit' || kind === 'delete' || kind === 'move') return edit(call, cwd)
  // Some agents file a command under what it seems to do.
  if (kind === 'read') return shell(call, cwd) ?? read(call)
  if (kind === 'search') return shell(call, cwd) ?? search(call)
  if (kind === 'fetch') return fetch(call)
  return kind === undefined ? shell(call, cwd) : undefined
}

export function readCall(call: Fields, cwd: string): Reading {
  const read = byKind(call, cwd) ?? other(call)
  return call.asksMore ? { ...read, alwaysAsk: true, reason: paragraphs(ASKS_MORE, read.reason) } : read
}

/** What else a call may be, by its title, its input and its files. These are only for the rules that stop. */
export function otherReadings(call: Fields, cwd: string): SentCall[] {
  const { tool } = readCall(call, cwd)
  const kind = textOf(call.kind)
  const title = textOf(call.title) ?? ''
  const changes = ['edit', 'delete', 'move'].includes(kind ?? '')
  const isAboutFiles = changes || kind === 'read' || kind === 'search'
  const named = pathsOf(call)
  const paths =
    named.length === 0 && isAboutFiles && tool !== 'EditFiles' ? unique(title.split(/[\s"'`,:]+/)) : named
  const command = tool === 'Bash' ? undefined : shell(call, cwd)?.input.command
  const commands = unique([command, kind === undefined && title])
  return [
    ...commands.map((command) => ({ tool: 'Bash', input: { command } })),
    ...(paths.length > 0 && !changes ? [{ tool: 'ReadFiles', input: { paths } }] : []),
    ...(tool === 'EditFiles' ? [] : editsIn(call, cwd, changes ? paths : [])),
    ...(kind === 'fetch' ? urlsIn(call).map((url) => ({ tool: 'WebFetch', input: { url } })) : []),
  ]
}

function editsIn({ content }: Fields, cwd: string, paths: string[]): SentCall[] {
  const found = edit({ content, locations: paths.map((path) => ({ path })) }, cwd)
  return found ? [found] : []
}
