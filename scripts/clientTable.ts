// Writes the table of what each client can do into docs/agents.md. Run it after changing a client: node scripts/clientTable.ts
import { readFileSync, writeFileSync } from 'node:fs'
import type { Capability, ClientAdapter } from '../main/clients/adapter.ts'

export const PAGE = 'docs/agents.md'
const TABLE = /(?<=<!-- scripts\/clientTable\.ts -->\r?\n)(\|.*\r?\n)*/

/** Each row has the capabilities that fill it, with their words. */
const ROWS: Record<string, Partial<Record<Capability, string>>> = {
  'Approve its prompts': { allow: 'yes' },
  'Answer in either place': { showDialogMeanwhile: 'yes' },
  'Edit a call at its prompt': { editAtPrompt: 'yes' },
  'Edit a call that a rule stopped': { editBeforeTool: 'yes' },
  'Wake it when idle': { beWoken: 'yes', beWokenAfterNotice: 'sometimes' },
}

export function withClientTable(page: string, clients: ClientAdapter[]): string {
  if (!TABLE.test(page)) throw new Error(`${PAGE} has lost the comment that marks its table.`)
  const heading = ['', ...clients.map(({ title }) => title)]
  const rows = [
    ['`sayso setup`', ...clients.map(({ id }) => `\`${id}\``)],
    ...Object.entries(ROWS).map(([name, words]) => [
      name,
      ...clients.map(({ can }) => can.map((capability) => words[capability]).find(Boolean) ?? 'no'),
    ]),
  ]
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`
  return page.replace(
    TABLE,
    () => `${line(heading)}${'|---'.repeat(heading.length)}|\n${rows.map(line).join('')}`,
  )
}

if (import.meta.main) {
  const { runnerImport } = await import('vite')
  const { module } = await runnerImport<{ CLIENTS: ClientAdapter[] }>('./main/clients/list.ts')
  writeFileSync(PAGE, withClientTable(readFileSync(PAGE, 'utf8'), module.CLIENTS))
}
