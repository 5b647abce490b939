import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { openTestQueue } from '../support/queue'

export const RELEASED = resolve(import.meta.dirname, '../released')

/** Oldest first. */
export const RELEASES = readdirSync(RELEASED).sort(new Intl.Collator('en', { numeric: true }).compare)

/** One part of what `npm run record-release` kept of a release. */
export function recorded(release: string, part: 'openapi' | 'commands' | 'sdk' | 'setup') {
  return JSON.parse(readFileSync(join(RELEASED, release, 'surface', `${part}.json`), 'utf8'))
}

/** A host on a copy of a release's data folder, at the time of its recording, with what was noted of it then. */
export async function openRelease(release: string) {
  const held = JSON.parse(readFileSync(join(RELEASED, release, 'held.json'), 'utf8'))
  const sayso = await openTestQueue({
    before: (home) => cpSync(join(RELEASED, release), home, { recursive: true }),
    now: Date.parse(held.exported.exportedAt),
  })
  return { sayso, held }
}
