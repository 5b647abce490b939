import { join } from 'node:path'
import type { AgentClient } from '../../sdk/connection/agentClient'
import { askForTool, decisionWords, followCard, say } from './agentSteps'

export interface Role {
  /** The folder of the workspace that it works in, and so its Session. */
  folder: string
  /** What it adds to a card when the person asks a question. */
  background: string
  play(client: AgentClient, background: string): Promise<void>
}

const BACKUPS = [
  { id: 'orders-2025-09', ageDays: 118, sizeGb: 41, retained: false },
  { id: 'orders-2025-08', ageDays: 149, sizeGb: 39, retained: false },
  { id: 'audit-2025-q2', ageDays: 188, sizeGb: 12, retained: true },
]

/** The demo's agents that ask by themselves, as one does through the command line or the SDK. */
export const CAST: Record<string, Role> = {
  'invoice-worker': {
    folder: 'billing',
    background:
      'About **3%** of customers have no VAT number. The ledger holds all regions, so an EU-only export would not add up to it.',
    async play(client, background) {
      const docs = join(client.identity.cwd, 'docs')
      await client.call('report', {
        state: 'working',
        summary: 'Migration written and tried on a copy of staging. 41 checks pass, 1 undetermined.',
      })
      // One paragraph with nothing to click, as agents really write them. Sayso tidies it.
      const title =
        'Q-17: Invoice export rework (schema agreed; migration ready for review). 1) When a customer has no VAT number, should the export still include their invoices? Recommended: yes, they appear with an empty VAT column and nothing is dropped. ' +
        `2) Should the nightly export cover all regions (matches the ledger, recommended) or only the EU? Files: ${join(docs, 'decisions.html')}, ${join(docs, 'plan.md')}`
      const context = 'The export goes live tonight, and two choices decide which invoices it holds.'
      const asked = await client.call('notify', { title, context })
      await say(client, decisionWords(await followCard(client, asked, background)))
    },
  },

  'backup-keeper': {
    folder: 'billing',
    background: 'Both are past the 90 days that we keep, and newer backups restore cleanly.',
    async play(client, background) {
      await client.call('post', { tool: 'list_backups', result: { backups: BACKUPS } })
      const ids = BACKUPS.filter(({ retained }) => !retained).map(({ id }) => id)
      const request = {
        tool: 'delete_backups',
        input: { ids },
        title: 'Delete 2 backups',
        context: 'It frees 80 GB, and cannot be undone.',
      }
      if (!(await askForTool(client, request, background))) return say(client, 'Left every backup in place.')
      await client.call('post', {
        tool: 'list_backups',
        result: { backups: BACKUPS.filter(({ retained }) => retained) },
      })
      await say(client, 'Two made-up backups are gone.')
    },
  },
}
