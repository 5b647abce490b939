import { existsSync } from 'node:fs'
import { badInput } from '../../../shared/contract/errors'
import { LIMITS } from '../../../shared/contract/limits'
import { fieldsOf, isFields } from '../../../shared/json'
import { fitsWildcard, ruleMistake } from '../../domain/rules/rule'
import { parseJson } from '../../platform/parseJson'
import { readText } from '../../platform/readText'
import type { FoundRule } from '../adapter'
import { settingsFiles } from './settingsFiles'

const LISTS = ['allow', 'ask', 'deny'] as const
type List = (typeof LISTS)[number]

interface OwnRule {
  file: string
  permission: string
  pattern: string
  action: unknown
}

const TOOLS = new Map(
  Object.entries({
    bash: 'Bash',
    read: 'Read',
    edit: 'Edit',
    task: 'Task',
    skill: 'Skill',
    webfetch: 'WebFetch',
    websearch: 'WebSearch',
  }),
)

export async function readRules(project?: string): Promise<FoundRule[]> {
  const own = (await Promise.all(settingsFiles(project).filter(existsSync).map(rulesIn))).flat()
  return own.map((rule, at) => translated(rule, own.slice(at + 1)))
}

async function rulesIn(file: string): Promise<OwnRule[]> {
  const text = await readText(file, LIMITS.rulesFileBytes, 'settings file')
  const settings = text.trim() ? parseJson(text, `settings file ${file}`, { loose: true }) : {}
  const { permission: given = {} } = fieldsOf(settings)
  if (!isFields(settings) || !(isFields(given) || typeof given === 'string'))
    throw badInput(
      `${file}: it and its "permission" should be objects, in { and }.`,
      'Correct the file, and try again.',
    )
  const entriesOf = (value: unknown): [string, unknown][] =>
    isFields(value) ? Object.entries(value) : [['*', value]]
  return entriesOf(given).flatMap(([permission, rules]) =>
    entriesOf(rules).map(([pattern, action]) => ({
      file,
      permission,
      pattern: pattern.replace(/\*+/g, '*'),
      action,
    })),
  )
}

/** In OpenCode the last rule that matches counts. In Sayso a deny comes first, then an ask. */
function whyNotKept({ permission, pattern, action }: OwnRule, after: OwnRule[]): string | undefined {
  const later = after.filter((other) => fitsWildcard(other.permission, permission))
  if (!TOOLS.has(permission)) return 'Sayso has no rule of that kind. It still holds in OpenCode.'
  if (later.some((other) => fitsWildcard(other.pattern, pattern)))
    return 'A later rule takes its place in OpenCode.'
  if (pattern === '*' && (action !== 'deny' || later.some((other) => other.action !== 'deny')))
    return "It is OpenCode's default for that tool, and here it would hold for every agent and beat the exceptions."
  if (pattern !== '*' && permission.startsWith('web')) return 'OpenCode takes no pattern for that tool.'
  if (['read', 'edit'].includes(permission) && /^(\/|~|\$HOME|\.\/)/.test(pattern))
    return 'It does nothing in OpenCode, which matches paths from the top of the project.'
  if (action !== 'allow') return undefined
  if (pattern.includes('?')) return 'Sayso has no wildcard for one character.'
  const isNarrowed = later.some((other) => other.permission !== permission && other.action !== 'allow')
  return isNarrowed ? 'A later rule for several tools narrows it.' : undefined
}

/** OpenCode's star also runs across folders, and it takes all else as written. */
function asPathPattern(pattern: string): string {
  const plain = pattern.replace(/[[\]]/g, '\\$&')
  if (/^\*[^/]*$/.test(plain)) return plain
  return `/${plain}`.replace(/\/\*(?=\/|$)/g, '/**').replace(/\/\*(?=[^*])/g, '/**/*')
}

function inRules({ permission, pattern }: OwnRule): string {
  const tool = TOOLS.get(permission)
  // Only a restriction gets here with a question mark, and it may grow.
  const wide = pattern.replace(/[*?]+/g, '*')
  if (wide === '*') return `${tool}`
  if (['read', 'edit'].includes(permission)) return `${tool}(${asPathPattern(wide)})`
  // Here `test:*` would be the word `test` with any arguments.
  return `${tool}(${permission === 'bash' ? wide.replace(/:\*$/, "':'*") : wide})`
}

function translated(own: OwnRule, after: OwnRule[]): FoundRule {
  const { file, permission, pattern, action } = own
  const list: List | undefined = LISTS.find((one) => one === action)
  const written = `${permission}: ${JSON.stringify({ [pattern]: action })}`
  if (!list) return { file, rule: written, why: 'OpenCode knows only "allow", "ask" and "deny".' }
  const why = whyNotKept(own, after) ?? ruleMistake(inRules(own))
  return why ? { file, rule: written, why } : { file, list, rule: inRules(own) }
}
