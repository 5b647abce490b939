import { badInput } from '../../../shared/contract/errors'
import { paragraphs } from '../../../shared/text'
import { CLIENT_IDS, clientNamed } from '../../clients/clientNamed'
import { planForOtherClients, planSetup } from '../../clients/setup/plan'
import { dataFolder } from '../../platform/dataFolder'
import { currentProject } from '../../platform/repository'
import { isPerson } from '../../sdk/connection/personClient'
import { command } from '../command'
import { canAsk, isConfirmed } from '../confirm'
import { setupFound } from '../setupFound'
import { putAskOffer, putOffers, setupOffers } from '../setupOffers'
import { changesInWords, offersInWords, standingInWords } from '../setupWords'

export default command({
  audience: 'people',
  about:
    'Connect an agent client, so that its prompts come to Sayso. With no name, it offers each that it finds.',
  args: [`[${[...CLIENT_IDS, 'mcp'].join('|')}]`, '[-- CMD ARG…]'],
  flags: {
    project: { about: 'Only for the repository around the current folder' },
    remove: { about: 'Take out what setup put in' },
    ask: { about: 'Make a client that asks for nothing by default ask before commands and edits' },
    'dry-run': { about: 'Show the changes, and make none' },
    yes: { about: 'Do not ask for confirmation' },
  },
  example: `sayso setup ${CLIENT_IDS[0]}`,
  async run({ args, rest, flags, output }) {
    const { project, remove = false, 'dry-run': dryRun = false, yes = false } = flags
    const home = dataFolder()
    const [name, ...agent] = [...args, ...rest]
    const isMcp = name?.toLowerCase() === 'mcp'
    if (agent.length > 0 && (isMcp || !clientNamed(name).isProxy))
      throw badInput(`"${agent[0]}" was not expected.`, `\`sayso setup ${name}\` takes no command.`)
    if (isMcp) {
      const { apply, entry } = planForOtherClients(home)
      if (!dryRun && !remove) apply()
      output.note(
        `${remove ? 'Remove this from' : 'Add this to'} your client's MCP settings. \`sayso rules\` prints the rules for its agent.`,
      )
      await output.result({ ok: true, entry: JSON.parse(entry) }, entry)
      return
    }

    const folder = project ? currentProject() : undefined
    if (name === undefined)
      return setupFound({ home, project: folder, ask: flags.ask, remove, dryRun, yes }, output)

    const client = clientNamed(name)
    const mayAsk = !dryRun && !yes && canAsk()
    const target = { client, home, project: folder, ask: flags.ask }
    const plan = await planSetup(target, remove, agent)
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

    const verdict = isDone ? standingInWords(target, { remove, applied, steps }) : 'Nothing was changed.'
    const words = paragraphs(asks ? '' : shown, verdict, offersInWords(offers))
    await output.result({ ok: true, client: client.id, applied, changes, steps, offers }, words)
  },
})
