import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DEMO_MARK } from '../../platform/demoFolder'

/** The files that the demo's cards refer to, so that references and evidence really open. */
const FILES = {
  'billing/docs/decisions.html':
    '<!doctype html><meta charset="utf-8"><h1>Decisions</h1><p>The export keeps one row for each invoice.</p>',
  'billing/docs/plan.md':
    '# Plan\n\n1. Add the `vat_number` column.\n2. Fill it from the ledger.\n3. Switch the export over.\n',
  'billing/Makefile': 'migrate:\n\tpsql "$$DATABASE_URL" -f migrations/42.sql\n',
  'docs-site/README.md': '# Docs site\n',
}

/** These answer the agents' first calls, which then stand in Activity. */
const RULES = {
  presets: ['read-only'],
  allow: ['Bash(npm test:*)', 'Bash(make test-db)'],
  deny: ['Read(.env)'],
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = join(folder, name)
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    writeFileSync(file, content)
  }
}

export function layWorkspace(folder: string, home: string): void {
  writeFiles(folder, FILES)
  writeFiles(home, { [DEMO_MARK]: '', 'config.json': JSON.stringify({ rules: RULES }, null, 2) })
}
