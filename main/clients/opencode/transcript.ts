import type { Fields } from '../../../shared/json'
import type { Step, Transcript } from '../adapter'
import type { Entry, Report } from './messages'
import { asInRules } from './tools'

/** What a conversation is called until the model has named it. */
const UNNAMED = /^New session - /

/** OpenCode keeps its conversations in a database, so the plugin sends the end of this one along. */
export function transcriptOf(fields: Fields): Transcript {
  const report = fields as unknown as Report
  const { task, title, entries = [] } = report.history ?? {}
  function stepsOf(entry: Entry): Step[] {
    if (entry.type !== 'call') return [entry]
    const { id, message, ok } = entry
    const call: Step = { type: 'call', id, message, ...asInRules(entry, report) }
    return ok === undefined ? [call] : [call, { type: 'result', id, ok }]
  }
  return {
    subagent: report.subagent && (report.subagent.kind ?? 'subagent'),
    stepsFromEnd: () => entries.flatMap(stepsOf).reverse(),
    firstPrompt: () => task,
    title: () => (UNNAMED.test(title ?? '') ? undefined : title),
  }
}
