import type { Ruling } from '../../../shared/contract/gate'
import { fieldsOf } from '../../../shared/json'
import type { SentCall } from '../../../shared/toolCall'
import { rulingUnder, savedPolicy } from '../../sdk/gate/offlineRules'
import type { ToolUse } from '../adapter'

interface SavedRulings {
  rulings: Ruling[]
  /** The first reading that a deny rule covers. */
  denied?: Pick<ToolUse, 'tool' | 'input' | 'reason'>
  /** Some rule goes by the arguments of an MCP tool. */
  namesFields: boolean
}

/** What the rules that stop calls say of each reading of a call. They need no host. */
export async function savedRulings(readings: SentCall[], cwd: string): Promise<SavedRulings> {
  const policy = await savedPolicy(cwd)
  const rulings = readings.map(({ tool, input }) => rulingUnder(policy, { tool, input, cwd }))
  const at = rulings.findIndex(({ verdict }) => verdict === 'deny')
  const denied = readings[at]
  return {
    rulings,
    denied: denied && { tool: denied.tool, input: fieldsOf(denied.input), reason: rulings[at]?.reason },
    namesFields: policy.rules.some(({ rule }) => /^mcp__.*\(/i.test(rule)),
  }
}
