import type { PersonResult } from '../../shared/contract'
import type { Connection } from '../../shared/contract/clients'
import { call } from '../transport'
import { useTopic } from './useLoaded'

/** Only the owner, at the host's own machine, is told of `connections`. */
type Clients = Pick<PersonResult<'knownClients'>, 'clients'> & { connections?: Connection[] }

export const isHere = ({ found, state }: Connection): boolean => found || state !== 'off'

export function useClients(): ReturnType<typeof useTopic<Clients>> {
  return useTopic('clients', async () => {
    const [{ clients }, { connections }] = await Promise.all([call('knownClients', {}), call('clients', {})])
    return { clients, connections }
  })
}
