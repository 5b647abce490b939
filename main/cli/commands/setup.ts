import type { SetupReport } from '../../../shared/contract/clients'
import { paragraphs } from '../../../shared/text'
import { CLIENT_IDS, clientNamed } from '../../clients/clientNamed'
import { planForOtherClients, planSetup } from '../../clients/setup/plan'
import { dataFolder } from '../../platform/dataFolder'
import { currentProject } from '../../platform/repository'
import { isPerson } from '../../sdk/connection/personClient'
import { command } from '../command'
import { canAsk, isConfirmed } from '../confirm'
import { putAskOffer, putOffers, setupOffers } from '../setupOffers'

const SHOWN_LINES = 14

function changesInWords(changes: SetupReport['changes'], whole: boolean): string {
  const blocks = changes.map(({ path, holds, diff }) => {
    const lines = diff.split('\n')
    const hidden = whole ? 0 : lines.length - SHOWN_LINES
    const shown =
      hidden > 1 ? [...lines.slice(0, SHOWN_LINES), `… and ${hidden} more lines; --dry-run shows all`] : lines
    return [`${path}: ${holds}`, ...shown].join('\n  ')
  })
  return blocks.join('\n\n')
}

export default command({
  audience: 'people',
  about: 'Connect an agent client, so that its prompts, questions and plans come to Sayso.',
  args: [[...CLIENT_IDS, 'mcp'].join('|'), '[-- CMD ARG…]'],
  flags: {
    project: { about: 'Only for the repository around the current folder' },
    remove: { about: 'Take out what setup put in' },
    ask: { about: 'Make a client that asks for nothing by default ask before commands and edits' },
    'dry-run': { about: 'Show the changes, and make none' },
    yes: { about: 'Do not ask for confirmation' },
  },
  example: `sayso setup ${CLIENT_IDS[0]}`,
  async run({ args, rest, flags, output }) {
    const { project, remove = false, 'dry-run': dryRun = false, yes } = flags
    const home = dataFolder()
    if (args[0]?.toLowerCase() === 'mcp') {
      const { apply, entry } = planForOtherClients(home)
      if (!dryRun && !remove) apply()
      output.note(
        `${remove ? 'Remove this from' : 'Add this to'} your client's MCP settings. \`sayso rules\` prints the rules for its agent.`,
      )
      await output.result({ ok: true, entry: JSON.parse(entry) }, entry)
      return
    }

    const client = clientNamed(args[0])
    const folder = project ? currentProject() : undefined
    const mayAsk = !dryRun && !yes && canAsk()
    const target = { client, home, project: folder, ask: flags.ask }
    const plan = await planSetup(target, remove, rest)
    const { changes, steps, entries, apply } = await putAskOffer(plan, target, mayAsk, output)
    if (entries) {
      // Only the launcher is written, which is Sayso's own file.
      if (!dryRun) apply()
      await output.result({ ok: true, client: client.id, entries, steps }, paragraphs(...steps))
      return
    }
    const asks = changes.length > 0 && mayAsk
    const shown = changesInWords(changes, dryRun)
    if (asks) output.note(`${shown}\n`)
    const applied = changes.length > 0 && !dryRun && (!asks || (await isConfirmed('Make these changes?')))
    if (applied) apply()
    const isDone = applied || changes.length === 0
    const offered = isDone && !remove ? await setupOffers(client, home, folder) : []
    const left = mayAsk && isPerson() ? await putOffers(offered, output) : offered
    const offers = left.map(({ about, command }) => ({ about, command }))

    const state = `${client.title} is ${remove ? 'disconnected' : 'connected'}${project ? ' for this project' : ''}.`
    const standing = [applied ? state : `Nothing to change: ${state}`, ...steps].join('\n- ')
    const verdict = isDone ? standing : 'Nothing was changed.'
    const later = [
      'To be asked less:',
      ...offers.map(({ about, command }) => `${about}: \`${command}\``),
    ].join('\n- ')
    const words = paragraphs(asks ? '' : shown, verdict, offers.length > 0 && later)
    await output.result({ ok: true, client: client.id, applied, changes, steps, offers }, words)
  },
})
