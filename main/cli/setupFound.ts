import type { SetupReport } from '../../shared/contract/clients'
import { ERRORS, type Failure, toFailure } from '../../shared/contract/errors'
import { listInWords, paragraphs } from '../../shared/text'
import type { Target } from '../clients/adapter'
import { CLIENTS } from '../clients/list'
import { connectionOf } from '../clients/setup/connection'
import { planSetup } from '../clients/setup/plan'
import { isPerson } from '../sdk/connection/personClient'
import type { Output } from './command'
import { canAsk, isConfirmed } from './confirm'
import { putAskOffer, putOffers, type SetupOffer, setupOffers } from './setupOffers'
import { changesInWords, offersInWords, standingInWords } from './setupWords'

interface Wish extends Omit<Target, 'client'> {
  remove: boolean
  dryRun: boolean
  yes: boolean
}

interface Result extends Pick<SetupReport, 'changes' | 'steps'> {
  client: string
  applied: boolean
  error?: Failure['error']
}

const OTHERS =
  'For an agent in an editor, run `sayso setup acp`. For any other MCP client, `sayso setup mcp`.'

/** With `remove`, only those that are connected. */
async function targetsFound({ remove, home, project, ask }: Wish): Promise<Target[]> {
  const targets = CLIENTS.map((client) => ({ client, home, project, ask }))
  const connections = await Promise.all(targets.map(connectionOf))
  return targets.filter((_target, at) => {
    const { found, state, byHand } = connections[at] ?? {}
    return !byHand && (state !== 'off' || (found && !remove))
  })
}

/** No client was named, so none is changed without a yes to it, or `--yes`. */
async function offer(target: Target, wish: Wish, output: Output): Promise<Result & { words?: string }> {
  const { remove, dryRun, yes } = wish
  const { id: client, title } = target.client
  const mayAsk = !dryRun && !yes && canAsk()
  const plan = await planSetup(target, remove)
  const left = { client, applied: false, changes: plan.changes, steps: [] }
  if (plan.changes.length > 0) {
    if (dryRun) return { ...left, words: paragraphs(title, changesInWords(plan.changes, true)) }
    const command = `sayso setup ${client}${target.project ? ' --project' : ''}${remove ? ' --remove' : ''}`
    if (!yes && !mayAsk) return { ...left, words: `${title}: \`${command}\`` }
    if (mayAsk) {
      const files = plan.changes.map(({ path, holds }) => `${path}: ${holds}`)
      output.note([`\nFor ${title}, these files change:`, ...files].join('\n  '))
      if (!(await isConfirmed(`${remove ? 'Disconnect' : 'Connect'} ${title}?`))) return left
    }
  }
  const { changes, steps, apply } = await putAskOffer(plan, target, mayAsk, output)
  const applied = changes.length > 0
  if (applied) apply()
  return { client, applied, changes, steps, words: standingInWords(target, { remove, applied, steps }) }
}

/** Bare `sayso setup`. A mistake in one client's files does not hold up the others. It resolves to the exit code. */
export async function setupFound(wish: Wish, output: Output): Promise<number> {
  const { remove, dryRun, yes, home, project } = wish
  const targets = await targetsFound(wish)
  const results: (Result & { words?: string })[] = []
  const offered = new Map<string, SetupOffer>()
  if (targets.length > 0) output.note(`Found ${listInWords(targets.map(({ client }) => client.title))}.`)
  for (const target of targets) {
    const { client } = target
    const result = await offer(target, wish, output).catch((cause) => {
      const { error } = toFailure(cause)
      const words = `${client.title}: ${error.message} ${error.next}`
      return { client: client.id, applied: false, changes: [], steps: [], error, words }
    })
    results.push(result)
    if (result.applied && !remove)
      for (const one of await setupOffers(client, home, project)) offered.set(one.command, one)
  }
  const left = !yes && isPerson() ? await putOffers([...offered.values()], output) : [...offered.values()]
  const offers = left.map(({ about, command }) => ({ about, command }))

  const names = CLIENTS.filter(({ isProxy }) => !isProxy).map(({ title }) => title)
  const none = remove
    ? 'No client is connected.'
    : `No client was found. Sayso looked for ${listInWords(names)}.`
  const isUntouched =
    !results.some(({ applied }) => applied) && results.some(({ changes }) => changes.length > 0)
  const how = dryRun || canAsk() ? '' : ' Add --yes to do it for all of them.'
  const words = paragraphs(
    targets.length === 0 && none,
    ...results.map((result) => result.words),
    isUntouched && `Nothing was changed.${how}`,
    offersInWords(offers),
    !remove && OTHERS,
  )
  const error = results.find((result) => result.error)?.error
  const clients = results.map(({ words: _words, ...result }) => result)
  await output.result({ ok: !error, error, clients, offers }, words)
  return error ? ERRORS[error.code].exit : 0
}
