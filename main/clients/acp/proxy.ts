import { setTimeout as pause } from 'node:timers/promises'
import { SECOND } from '../../../shared/duration'
import { type Sift, sifted } from './jsonRpc'
import { linesOf, type Peer } from './lines'
import { Router } from './router'
import { sayUnlessClosed } from './session'

/** How long a host may keep the proxy from ending. It also notices by itself that the process has gone. */
const FAREWELL_MS = 2 * SECOND

/** Passes lines on in their order, and reads no faster than `to` does. It ends as a pipe would, with either end. */
async function pump(from: Peer, to: Peer, sift: Sift): Promise<void> {
  try {
    for await (const line of linesOf(from.output)) {
      // A fault of Sayso's must not cost a message.
      const left = await sifted(line, sift).catch((fault) => sayUnlessClosed(fault) ?? line)
      if (left) to.send(left)
      await to.caughtUp()
      if (!to.isListening) break
    }
  } catch {
    // A stream that breaks has ended.
  }
}

/** Stands between the two until the agent's output ends and the editor has all of it. */
export async function runProxy(
  peers: { agent: Peer; editor: Peer },
  program: string,
  givenName?: string,
): Promise<void> {
  const { agent, editor } = peers
  const router = new Router(peers, program, givenName)
  const toAgent = pump(editor, agent, (message, whole) => router.fromEditor(message, whole))
  const editorLeft = toAgent.then(() => {
    agent.input.end()
    return router.end()
  })
  await pump(agent, editor, (message, whole) => router.fromAgent(message, whole))
  editor.output.destroy()
  await Promise.all([
    new Promise((resolve) => editor.input.write('', resolve)),
    Promise.race([editorLeft.then(() => router.end()), pause(FAREWELL_MS, undefined, { ref: false })]),
  ])
}
