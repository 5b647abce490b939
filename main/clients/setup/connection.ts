import { existsSync } from 'node:fs'
import type { Connection } from '../../../shared/contract/clients'
import { messageOf } from '../../../shared/contract/errors'
import { listInWords } from '../../../shared/text'
import type { ClientSetup, Standing, Target } from '../adapter'
import { findClient } from '../findClient'
import { stalePaths } from './launcher'
import { changeOf } from './settingsFile'

export const setupOf = async (target: Target): Promise<ClientSetup> =>
  (await target.client.loadSetup()).setupFor(target)

function standingOf(target: Target, setup: ClientSetup): Standing {
  if (!setup.hasHooks()) return { state: 'off' }

  const fix = `Run \`sayso setup ${target.client.id}${target.project ? ' --project' : ''}\`.`
  const gone = stalePaths(target.home)
  const outdated = setup.files.filter((file) => {
    const { before, after } = changeOf(file, 'add')
    return before !== after
  })
  if (outdated.length > 0) {
    const parts = listInWords(outdated.map(({ holds, path }) => `${holds} in ${path}`))
    return { state: 'stale', problem: `Missing or out of date: ${parts}.`, fix }
  }
  if (gone.length > 0) return { state: 'stale', problem: `No longer there: ${listInWords(gone)}.`, fix }
  const ignored = setup.whyIgnored?.() ?? setup.switchedOff?.()
  if (ignored) return { state: 'broken', problem: ignored, fix: 'Take it out.' }
  return setup.standing?.() ?? { state: 'connected' }
}

/** How a client stands, from its files alone. */
export async function connectionOf(target: Target): Promise<Connection> {
  const client = target.client.id
  const setup = await setupOf(target)
  const found = existsSync(setup.userFolder) || findClient(target.client) !== undefined
  try {
    const onlyShows = !target.client.can.includes('allow') || undefined
    return { client, found, byHand: setup.entries && true, onlyShows, ...standingOf(target, setup) }
  } catch (cause) {
    return { client, found, state: 'broken', problem: messageOf(cause), fix: 'Fix that file.' }
  }
}
