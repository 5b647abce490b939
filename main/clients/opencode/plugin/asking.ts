import type { Fields } from '../../../../shared/json'
import type { Config, Permissions } from './opencode'

// OpenCode goes by the last rule that matches: its agent's built-in ones, the person's, then those for that agent.
// A plain `edit: "ask"` would so lift plan mode's denial, and could move ahead of one of the person's.
// Each key here is a pattern for one name, spelled so that no two of them, nor any of the person's, are the same.
const ASK_TO_RUN = { 'bas?': 'ask' }
const ASK_TO_EDIT = { 'edi?': 'ask' }

/** Built-in agents that may not edit, and those that use no tool. */
const READ_ONLY = ['plan', 'explore']
const TOOLLESS = ['title', 'summary', 'compaction']

const rulesOf = (given: Permissions = {}): Fields => (typeof given === 'string' ? { '*': given } : given)

/** Makes OpenCode ask before the commands and edits that no setting decides. */
export function askByDefault(config: Config): void {
  const forAll = Object.entries(rulesOf(config.permission)).map(([name, rule]) => [`${name} *`, rule])
  const agents = { ...config.agent }
  for (const name of new Set(['build', 'general', ...READ_ONLY, ...Object.keys(agents)])) {
    if (TOOLLESS.includes(name)) continue
    const permission = {
      ...ASK_TO_RUN,
      ...(READ_ONLY.includes(name) ? {} : ASK_TO_EDIT),
      ...Object.fromEntries(forAll),
      ...rulesOf(agents[name]?.permission),
    }
    agents[name] = { ...agents[name], permission }
  }
  config.agent = agents
}
