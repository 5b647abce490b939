import { hash } from 'node:crypto'
import { MINUTE } from '../../../shared/duration'
import { workdirOf } from '../../../shared/workdir'
import { type Agent, agentKey } from '../../domain/approvals/record'
import type { Core } from '../core/core'
import { fileChange } from './fileChange'
import type { ToolUse } from './rulebook'

/**
 * A client may prompt for a call that the person has just approved before it ran. That prompt names no call,
 * so the yes is kept for a moment, and taken once. Losing it in a restart costs a second card, and no more.
 */
export class RecentApprovals {
  readonly #kept = new Map<string, { ref: string; until: number }>()

  constructor(private readonly core: Pick<Core, 'clock' | 'readToolCall'>) {}

  keep(agent: Agent, use: ToolUse, ref: string): void {
    const now = this.core.clock.now()
    for (const [key, { until }] of this.#kept) if (until <= now) this.#kept.delete(key)
    for (const key of this.#keysOf(agent, use)) this.#kept.set(key, { ref, until: now + MINUTE })
  }

  /** The ref of the card that approved this very call, if one just did. */
  take(agent: Agent, use: ToolUse): string | undefined {
    if (this.#kept.size === 0) return undefined
    const keys = this.#keysOf(agent, use)
    const [whole, ...files] = keys.map((key) => this.#kept.get(key))
    const kept = whole ?? (files.length === 1 && this.#changesOneFile(use) ? files[0] : undefined)
    for (const key of keys) this.#kept.delete(key)
    return kept && kept.until > this.core.clock.now() ? kept.ref : undefined
  }

  #changesOneFile(use: ToolUse): boolean {
    const call = this.core.readToolCall(use)
    return call.kind === 'edit' && call.files.length === 1
  }

  /** The call's own key, and one for each file that it changes: a client may prompt with a diff of each. */
  #keysOf(agent: Agent, use: ToolUse): string[] {
    const call = this.core.readToolCall(use)
    const input =
      call.stableInput ?? (call.kind === 'fetch' && call.url ? [call.url, call.moreUrls] : use.input)
    const files = call.kind === 'edit' ? call.files.flatMap((file) => fileChange(file, use.cwd) ?? []) : []
    return [[use.tool, workdirOf(call), input], ...files].map((what) =>
      hash('sha256', JSON.stringify([agentKey(agent), use.cwd, what])),
    )
  }
}
