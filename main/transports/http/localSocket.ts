import { once } from 'node:events'
import { chmodSync, rmSync } from 'node:fs'
import { createServer, type RequestListener, type Server } from 'node:http'
import { socketPath } from '../../platform/dataFolder'
import type { HookRelay } from './hookRelay'
import { BACKLOG, SERVER_OPTIONS } from './listen'

/** Serves on the data folder's socket. Where the folder cannot hold one, callers use the port and a challenge. */
export async function listenOnSocket(
  home: string,
  listener: RequestListener,
  relay: HookRelay,
): Promise<Server | undefined> {
  const path = socketPath(home)
  if (!path) return undefined
  const server = createServer(SERVER_OPTIONS, listener).on('upgrade', relay.accept)
  try {
    // This process holds the folder's lock, so a socket that is there was left by a crash.
    rmSync(path, { force: true })
    await once(server.listen({ path, backlog: BACKLOG }), 'listening')
    chmodSync(path, 0o600)
    return server
  } catch {
    server.close()
    return undefined
  }
}
