import { type Fields, isText } from '../../../shared/json'
import type { DiffLine, EditedFile, Hunk, ToolCall, ToolReaders } from '../../../shared/toolCall'

/** A program on the SDK may have a tool of the same name with other fields, which stays its own. */
const OTHER: ToolCall = { kind: 'other' }

const view = ({ path }: Fields): ToolCall =>
  isText(path) ? { kind: 'read', knownAs: 'Read', paths: [path] } : OTHER

function edit(access: EditedFile['access'], { path, ...rest }: Fields, hunk?: Hunk): ToolCall {
  if (!isText(path)) return OTHER
  const files = [{ path, access, hunks: hunk ? [hunk] : [] }]
  return { kind: 'edit', knownAs: access === 'create' ? 'Write' : 'Edit', files, rest: hunk && rest }
}

const create = ({ file_text: text, ...fields }: Fields): ToolCall =>
  edit('create', fields, typeof text === 'string' ? { kind: 'content', text } : undefined)

function replace({ old_str: before, new_str: after = '', ...fields }: Fields): ToolCall {
  const fits = typeof before === 'string' && typeof after === 'string'
  return edit('write', fields, fits ? { kind: 'replace', before, after, everywhere: false } : undefined)
}

function diffLine(line: string): DiffLine[] {
  const sign = line.charAt(0)
  if (sign === '@') return [{ sign, text: '' }]
  return sign === '+' || sign === '-' || sign === ' ' ? [{ sign, text: line.slice(1) }] : []
}

/** What its permission hook makes of any change to a file: the path, and a diff in git's format. */
function applyDiff({ file_path: path, diff, ...rest }: Fields): ToolCall {
  if (!isText(path) || typeof diff !== 'string') return OTHER
  const [header = '', body = ''] = diff.split(/^@@.*\n/m, 1).flatMap((top) => [top, diff.slice(top.length)])
  const access = /^create file/m.test(header) ? 'create' : /^deleted? file/m.test(header) ? 'delete' : 'write'
  const lines = body.split('\n').slice(1).flatMap(diffLine)
  // A file that moves has two paths, and the header gives each without its first slash.
  const others = [...header.matchAll(/^(?:--- a|\+\+\+ b)\/(.+)$/gm)]
    .map(([, named = '']) => named)
    .filter(
      (named) => named !== 'dev/null' && !path.replaceAll('\\', '/').endsWith(named.replaceAll('\\', '/')),
    )
  const files: EditedFile[] = [
    { path, access, hunks: [{ kind: 'patch', lines }] },
    ...others.map((other): EditedFile => ({ path: `/${other}`, access: 'write', hunks: [] })),
  ]
  return { kind: 'edit', knownAs: access === 'create' ? 'Write' : 'Edit', files, rest }
}

/** Its tools whose names another client has are not here: calls.ts gives them the name that rules know. */
export const copilotTools: ToolReaders = {
  view,
  create,
  str_replace: replace,
  str_replace_editor({ command, ...fields }) {
    if (command === 'view') return view(fields)
    return command === 'create' ? create(fields) : replace(fields)
  },
  apply_diff: applyDiff,
  task: ({ agent_type }) => (isText(agent_type) ? { kind: 'other', subject: 'agent_type' } : OTHER),
}
