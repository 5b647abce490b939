import { type Fields, isText, listOf } from '../../../shared/json'
import type { EditedFile, Hunk, ToolReaders } from '../../../shared/toolCall'
import { readUnifiedDiff } from './unifiedDiff'

function hunksOf({ oldText: before, newText: after }: Fields): Hunk[] {
  if (typeof after !== 'string') return []
  return isText(before)
    ? [{ kind: 'replace', before, after, everywhere: false }]
    : [{ kind: 'content', text: after }]
}

function editedFile(file: Fields): EditedFile {
  const { path, access, movedTo } = file
  return {
    path: String(path),
    access: access === 'create' || access === 'delete' ? access : 'write',
    movedTo: isText(movedTo) ? movedTo : undefined,
    hunks: hunksOf(file),
  }
}

/** The protocol gives a call a kind and any number of files, and its tool's name only now and then. */
export const acpTools: ToolReaders = {
  readfiles: ({ paths }) => ({ kind: 'read', paths: [paths].flat().filter(isText) }),
  editfiles({ files: sent, ...others }) {
    const files = listOf(sent).map(editedFile)
    const { diff, ...rest } = others
    const [only, second] = files
    const lines = only && !second && only.hunks.length === 0 && isText(diff) && readUnifiedDiff(diff)
    const requiredAs = ['edit', 'write']
    if (!lines) return { kind: 'edit', requiredAs, files, rest: others }
    return { kind: 'edit', requiredAs, files: [{ ...only, hunks: [{ kind: 'patch', lines }] }], rest }
  },
}
