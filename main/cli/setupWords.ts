import type { SetupReport } from '../../shared/contract/clients'
import type { Target } from '../clients/adapter'

const SHOWN_LINES = 14

export function changesInWords(changes: SetupReport['changes'], whole: boolean): string {
  const blocks = changes.map(({ path, holds, diff }) => {
    const lines = diff.split('\n')
    const hidden = whole ? 0 : lines.length - SHOWN_LINES
    const shown =
      hidden > 1 ? [...lines.slice(0, SHOWN_LINES), `… and ${hidden} more lines; --dry-run shows all`] : lines
    return [`${path}: ${holds}`, ...shown].join('\n  ')
  })
  return blocks.join('\n\n')
}

/** How a client stands once setup is done, and what is left for the person. */
export function standingInWords(
  { client, project }: Target,
  { remove, applied, steps }: { remove: boolean; applied: boolean; steps: string[] },
): string {
  const state = `${client.title} is ${remove ? 'disconnected' : 'connected'}${project ? ' for this project' : ''}.`
  return [applied ? state : `Nothing to change: ${state}`, ...steps].join('\n- ')
}

export const offersInWords = (offers: { about: string; command: string }[]): string | false =>
  offers.length > 0 &&
  ['To be asked less:', ...offers.map(({ about, command }) => `${about}: \`${command}\``)].join('\n- ')
