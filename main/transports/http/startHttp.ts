import { createServer, type Server } from 'node:http'
import type { Config } from '../../host/config/config'
import type { Core } from '../../host/core/core'
import type { Servers } from '../../host/people/credentialHandlers'
import { newToken } from '../../host/people/tokens'
import { readHostFile } from '../../platform/dataFolder'
import { type HooksServed, hookRelay } from './hookRelay'
import { close, listen, SERVER_OPTIONS } from './listen'
import { listenOnSocket } from './localSocket'
import { followNetworkSettings } from './network'
import { OpenCalls } from './openCalls'
import { checkLoopbackOrigin, socketOrigin } from './originCheck'
import { requestListeners, type Served } from './requestListener'

const LOOPBACK = '127.0.0.1'

/** Serves on loopback and the data folder's socket, and on the network while config.json asks for it. */
export async function startHttp(
  core: Pick<Core, 'clock' | 'write'>,
  config: Config,
  served: Served & HooksServed,
  port?: number,
): Promise<Servers & { secret: string; stop(): Promise<void> }> {
  const openCalls = new OpenCalls()
  served.people.endCallsWith(openCalls.end)
  const listenerFor = requestListeners(served, openCalls)
  const secret = newToken()
  const server = createServer(SERVER_OPTIONS, listenerFor(checkLoopbackOrigin, { secret }))
  const taken = await (port ? listen(server, LOOPBACK, port) : listenOnLastPort(server, config.home))
  const relay = hookRelay(served)
  const onSocket = await listenOnSocket(config.home, listenerFor(socketOrigin, { agentsOnly: true }), relay)
  const network = followNetworkSettings(core, config, listenerFor)
  await network.status()
  return {
    localUrl: `http://${LOOPBACK}:${taken}`,
    secret,
    network,
    async stop() {
      relay.stop()
      await Promise.all([close(server), onSocket && close(onSocket), network.stop()])
    },
  }
}

/** On the last run's port, open browsers find the host again by themselves. */
function listenOnLastPort(server: Server, home: string): Promise<number> {
  const lastPort = Number(URL.parse(readHostFile(home)?.url ?? '')?.port ?? 0)
  return listen(server, LOOPBACK, lastPort).catch(() => listen(server, LOOPBACK, 0))
}
