import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ListedRule } from '../../shared/contract/gate'
import { READ_ONLY_RULE, READ_ONLY_WORDS } from '../../shared/presets'
import { counted, paragraphs } from '../../shared/text'
import type { ClientAdapter, Target } from '../clients/adapter'
import { rulesToImport } from '../clients/rules/rulesToImport'
import { type Plan, planSetup } from '../clients/setup/plan'
import { presetOf } from '../domain/rules/rulesSection'
import { rulesInForce } from '../domain/settings/rulesInForce'
import { dataFolder } from '../platform/dataFolder'
import { readSettings } from '../platform/settingsFile'
import type { PersonClient } from '../sdk/connection/personClient'
import type { Output } from './command'
import { isConfirmed } from './confirm'
import { importRules, placeOf, runningHost, setPreset } from './ruleCommands'
import { importWords, previewWords } from './ruleWords'

/** A way to be asked less, which setup offers and never takes by itself. */
export interface SetupOffer {
  about: string
  /** What takes it up later. */
  command: string
  detail: string
  /** What it adds, for a look at the past calls. Only the host knows a project's Session. */
  rules(host: PersonClient): Promise<ListedRule[]>
  accept(output: Output): Promise<void>
}

export async function setupOffers(
  client: ClientAdapter,
  home: string,
  project?: string,
): Promise<SetupOffer[]> {
  const { rules } = rulesInForce(readSettings(home), [])
  const offers: SetupOffer[] = []
  // A mistake in the client's rules must not fail setup. `sayso rules import` names it.
  const found = await rulesToImport(client, project).catch(() => undefined)
  const isNew = (one: ListedRule): boolean =>
    !rules.some(({ list, rule, session }) => list === one.list && rule === one.rule && (project || !session))
  const fresh = found?.rules.filter(isNew) ?? []
  if (found && fresh.length > 0) {
    offers.push({
      about: `Import ${counted(fresh.length, 'rule')} from ${client.title}`,
      command: `sayso rules import ${client.id}${project ? ' --project' : ''}`,
      detail: importWords(
        'It would add',
        project ? fresh.map((one) => ({ ...one, session: 'this project' })) : fresh,
        found,
      ),
      async rules(host) {
        const request = { client: client.id, rules: fresh, project: placeOf(project), dryRun: true }
        return (await host.call('importRules', request)).added
      },
      accept: (output) => importRules(client.id, { project: project !== undefined }, () => true, output),
    })
  }
  if (!rules.some(presetOf)) {
    offers.push({
      about: 'Turn on the read-only preset',
      command: 'sayso rules preset read-only',
      detail: `With the read-only preset: ${READ_ONLY_WORDS}`,
      rules: async () => [READ_ONLY_RULE],
      accept: (output) => setPreset('read-only', true, () => true, output),
    })
  }
  return offers
}

/** Before any host has run there are no past calls, and so no reason to start one. */
async function pastCallsOf(offer: SetupOffer): Promise<string | undefined> {
  if (!process.env.SAYSO_URL && !existsSync(join(dataFolder(), 'sayso.db'))) return undefined
  const host = await runningHost()
  return previewWords(await host.call('previewRules', { rules: await offer.rules(host) }))
}

/** Puts each offer to the person at the terminal, and returns those that were not taken. */
export async function putOffers(offers: SetupOffer[], output: Output): Promise<SetupOffer[]> {
  const left: SetupOffer[] = []
  for (const offer of offers) {
    const past = await pastCallsOf(offer).catch(() => undefined)
    output.note(`\n${paragraphs(offer.detail, past)}`)
    if (await isConfirmed(`${offer.about}?`))
      await offer.accept({ ...output, result: async () => output.note('Done.') })
    else left.push(offer)
  }
  return left
}

/** A client that asks for nothing is made to ask only on a yes to just that. It returns the plan to go on with. */
export async function putAskOffer(
  plan: Plan,
  target: Target,
  mayAsk: boolean,
  output: Output,
): Promise<Plan> {
  if (!plan.askOffer) return plan
  const { fact, about, detail } = plan.askOffer
  if (mayAsk) {
    output.note(`${fact}\n${detail}`)
    if (await isConfirmed(`${about}?`)) return planSetup({ ...target, ask: true }, false)
  }
  const command = `sayso setup ${target.client.id}${target.project ? ' --project' : ''} --ask`
  return { ...plan, steps: [...plan.steps, `${fact} ${about}: \`${command}\`.`] }
}
