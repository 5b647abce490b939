import { counted } from '../../../shared/text'
import type { Scene } from './part'
import { inside, spellings } from './pathRule'
import type { SplitCall } from './splitCall'

const VERBS = { read: 'Read', write: 'Edit', create: 'Write', delete: 'Delete' }

/** What a call would do, in a few words: the title of a card whose caller gave none. */
export function headlineOf(call: SplitCall, scene: Scene): string {
  const { name, script, parts } = call
  if (script?.trim()) return `Run ${script.trim().replace(/\s*\n\s*/g, ' ⏎ ')}`
  const [file, ...more] = parts.filter((part) => part.kind === 'file').filter(({ implied }) => !implied)
  if (file) {
    const path = spellings(file.path, scene.cwd, scene)[0] ?? file.path
    const others = more.length > 0 ? `, and ${counted(more.length, 'more file')}` : ''
    return `${VERBS[file.access]} ${inside(scene.root, path) || path}${others}`
  }
  if (call.kind === 'mcp') return `Use ${call.tool} from ${call.server}`
  if (call.kind !== 'fetch' || call.url === undefined) return `Use ${name}`
  return `Fetch ${[call.url, ...(call.moreUrls ?? [])].join(', ')}`
}
