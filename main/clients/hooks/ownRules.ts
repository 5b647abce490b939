// For a client whose hooks come before its own rules, and overrule them.
import type { OwnRuling, ToolUse } from '../adapter'
import type { Answer, Hook } from './hook'

export async function ownRulingOn(
  { client, fields, cwd, runner }: Hook,
  use: ToolUse,
): Promise<OwnRuling | undefined> {
  if (!client.loadOwnRules) return undefined
  runner.needOwnProcess()
  const [{ ownRuling }, { splitHere }] = await Promise.all([
    client.loadOwnRules(),
    import('../../sdk/gate/offlineRules'),
  ])
  const { call, scene } = splitHere({ ...use, cwd })
  return ownRuling(call, scene, fields, runner)
}

/** Says nothing, unless a deny rule covers the call: the hook before this one may have had a vaguer name for it. */
export async function leaveToOwnRules({ cwd }: Hook, { tool, input }: ToolUse): Promise<Answer> {
  const { savedRuling } = await import('../../sdk/gate/offlineRules')
  const { verdict, reason } = await savedRuling({ tool, input, cwd })
  return verdict === 'deny' ? { verdict: { type: 'deny', text: reason } } : {}
}
