import { isAbsolute } from 'node:path'
import { type Fields, isFields, isText, textOf } from '../../../shared/json'
import type { EditedFile, Hunk, ToolCall, ToolReaders } from '../../../shared/toolCall'
import { unwrapJson } from '../../../shared/views/data'
import { quoteCommand } from '../../domain/rules/shell/quote'

const unquoted = (words: string): string => words.replace(/['"\\]/g, '')

function shell(dialect: 'bash' | 'powershell', { command, ...others }: Fields): ToolCall {
  const call = { kind: 'shell', dialect, workdir: textOf(others.workdir) } as const
  if (typeof command !== 'string')
    return { ...call, command: Array.isArray(command) ? quoteCommand(command.map(String)) : '' }
  if (call.workdir) delete others.workdir
  // `sayso run` sends its command twice, the second time as a list of words.
  const { argv, ...rest } = others
  const repeats = Array.isArray(argv) && unquoted(argv.join(' ')) === unquoted(command)
  return { ...call, command, rest: repeats ? rest : others }
}

const pathsIn = ({ file_path, notebook_path, path }: Fields): string[] =>
  [file_path, notebook_path, path].filter(isText)

const read = (fields: Fields): ToolCall => ({ kind: 'read', paths: pathsIn(fields) })

/** A search reads what is inside its folder, and Glob's pattern can lead out of it. */
function search(fields: Fields, pattern = '*'): Extract<ToolCall, { kind: 'search' }> {
  const leavesFolder = isAbsolute(pattern) || pattern.startsWith('~')
  if (leavesFolder) return { kind: 'search', glob: pattern }
  // Another client's tools of these names take several `paths`.
  const [glob = `./${pattern}`, ...more] = [...pathsIn(fields), ...[fields.paths].flat().filter(isText)].map(
    (folder) => `${folder}/${pattern}`,
  )
  return { kind: 'search', glob, moreGlobs: more.length > 0 ? more : undefined }
}

/** Grep's `glob` may hold several patterns, with spaces or commas between them. */
const namePatterns = (glob: unknown): string[] | undefined =>
  isText(glob) ? (glob.match(/(\{[^{}]*\}|[^\s,])+/g) ?? undefined) : undefined

function replacement(edit: unknown): Hunk | undefined {
  if (!isFields(edit)) return undefined
  const { old_string: before, new_string: after, replace_all: everywhere = false, ...unknown } = edit
  const fits = typeof before === 'string' && typeof after === 'string' && typeof everywhere === 'boolean'
  return fits && Object.keys(unknown).length === 0
    ? { kind: 'replace', before, after, everywhere }
    : undefined
}

/** The rules see every path in `fields`, even where a change could not be read and so there is no diff. */
function edit(access: EditedFile['access'], fields: Fields, changes: (Hunk | undefined)[] = []): ToolCall {
  const { file_path, ...rest } = fields
  const hasDiff = isText(file_path) && changes.length > 0 && changes.every((hunk) => hunk !== undefined)
  const files = pathsIn(fields).map((path, at) => ({
    path,
    access,
    hunks: hasDiff && at === 0 ? changes : [],
  }))
  return { kind: 'edit', files, rest: hasDiff ? rest : undefined }
}

/** The description differs from one hook to the next. */
const stableInput = ({ command }: Fields): string | undefined =>
  isText(command) ? command.trim() : undefined

export const claudeCodeTools: ToolReaders = {
  bash: (fields) => ({ ...shell('bash', fields), stableInput: stableInput(fields) }),
  monitor: (fields) => ({ ...shell('bash', fields), rest: undefined }),
  powershell: (fields) => ({
    ...shell('powershell', fields),
    stableInput: stableInput(fields),
    requiredAs: ['bash'],
  }),
  read,
  notebookread: read,
  lsp: ({ filePath }) => read({ path: filePath }),
  grep: (fields) => ({ ...search(fields), only: namePatterns(fields.glob) }),
  ls: search,
  glob: (fields) => search(fields, isText(fields.pattern) ? fields.pattern : undefined),
  edit: ({ old_string, new_string, replace_all, ...fields }) =>
    edit('write', fields, [replacement({ old_string, new_string, replace_all })]),
  multiedit({ edits, ...fields }) {
    const list = unwrapJson(edits)
    return edit('write', fields, Array.isArray(list) ? list.map(replacement) : [])
  },
  write: ({ content: text, ...fields }) =>
    edit('create', fields, typeof text === 'string' ? [{ kind: 'content', text }] : []),
  notebookedit: (fields) => edit('write', fields),
  webfetch: ({ url }) => ({ kind: 'fetch', url: typeof url === 'string' ? url : undefined }),
  exitplanmode: ({ plan, ...rest }) =>
    typeof plan === 'string' ? { kind: 'other', markdown: plan, rest } : { kind: 'other' },
}
