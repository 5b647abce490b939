import { type Fields, isText, textOf } from '../../../shared/json'
import type { EditedFile, Hunk, ToolCall, ToolReaders } from '../../../shared/toolCall'
import { attempt } from '../../platform/attempt'

/** The files that a path may mean: Gemini drops a leading @ and any NUL, and decodes % escapes. */
function meanings(path: string): string[] {
  const bare = path.replaceAll('\0', '')
  const both = [bare, bare.replace(/^@[\\/]*/, '')]
  return [...new Set([...both, ...both.flatMap((one) => attempt(() => decodeURIComponent(one)) ?? [])])]
}

/** A program on the SDK may have a tool of the same name with other fields, which stays its own. */
const OTHER: ToolCall = { kind: 'other' }

function search(knownAs: string, { dir_path }: Fields, only?: unknown): ToolCall {
  const folder = meanings(textOf(dir_path) ?? '.').at(-1)
  return { kind: 'search', knownAs, glob: `${folder}/*`, only: isText(only) ? [only] : undefined }
}

function edit(access: EditedFile['access'], { file_path, ...rest }: Fields, hunk?: Hunk): ToolCall {
  if (!isText(file_path)) return OTHER
  const files = meanings(file_path).map((path, at) => ({
    path,
    access,
    hunks: hunk && at === 0 ? [hunk] : [],
  }))
  return { kind: 'edit', knownAs: access === 'create' ? 'Write' : 'Edit', files, rest: hunk && rest }
}

const grep = (fields: Fields): ToolCall => search('Grep', fields, fields.include_pattern ?? fields.include)

/** `glob`, MCP tools and the shell on Windows are not here: calls.ts gives them the shape that rules know. */
export const geminiTools: ToolReaders = {
  run_shell_command({ command, dir_path, ...rest }) {
    if (typeof command !== 'string') return OTHER
    return { kind: 'shell', knownAs: 'Bash', dialect: 'bash', command, workdir: textOf(dir_path), rest }
  },
  read_file: ({ file_path }) =>
    isText(file_path) ? { kind: 'read', knownAs: 'Read', paths: meanings(file_path) } : OTHER,
  read_many_files({ include }) {
    const paths = [include].flat().filter(isText)
    return { kind: 'read', knownAs: 'Read', paths: paths.map((path) => path.replaceAll('\\', '/')) }
  },
  grep_search: grep,
  search_file_content: grep,
  list_directory: (fields) => (isText(fields.dir_path) ? search('LS', fields) : OTHER),
  write_file: ({ content: text, ...fields }) =>
    edit('create', fields, typeof text === 'string' ? { kind: 'content', text } : undefined),
  replace({ old_string: before, new_string: after, allow_multiple, ...fields }) {
    if (typeof before !== 'string' || typeof after !== 'string') return edit('write', fields)
    // With nothing to replace, it makes the file.
    if (before === '') return edit('create', fields, { kind: 'content', text: after })
    return edit('write', fields, { kind: 'replace', before, after, everywhere: allow_multiple === true })
  },
  web_fetch({ url, prompt }) {
    // It fetches each word of the prompt that is an address.
    const words = textOf(prompt)?.split(/\s+/) ?? []
    const [first, ...moreUrls] = [url, ...words.filter((word) => word.includes('://'))].filter(isText)
    return {
      kind: 'fetch',
      knownAs: 'WebFetch',
      url: first,
      moreUrls: moreUrls.length > 0 ? moreUrls : undefined,
    }
  },
  google_web_search: () => ({ kind: 'other', knownAs: 'WebSearch' }),
  invoke_agent: () => ({ kind: 'other', knownAs: 'Agent', subject: 'agent_name' }),
  activate_skill: () => ({ kind: 'other', knownAs: 'Skill', subject: 'name' }),
}
