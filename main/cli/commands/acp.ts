import { once } from 'node:events'
import { basename } from 'node:path'
import { setTimeout as pause, setImmediate } from 'node:timers/promises'
import { isatty } from 'node:tty'
import { messageOf, SaysoError } from '../../../shared/contract/errors'
import { PROXY_VARIABLE } from '../../clients/acp/adapter'
import { Peer } from '../../clients/acp/lines'
import { withoutPersonToken } from '../../platform/environment'
import { command } from '../command'
import { standIn } from '../runProgram'

const QUIET_MS = 200
const EXAMPLE = 'sayso acp -- my-agent --acp'

/** A program that the agent left running may keep its output open. That is given up once all of it is read. */
async function closeWhenQuiet({ output }: Peer): Promise<void> {
  const read = (): unknown => Object(output).bytesRead
  while (!output.destroyed) {
    const before = read()
    await pause(QUIET_MS, undefined, { ref: false })
    // A timer can fire before what has come meanwhile is read.
    await setImmediate()
    if (before === read() && output.readableLength === 0) output.push(null)
  }
}

export default command({
  audience: 'people',
  about: 'Stand between an editor and its agent, so that permission requests also come to Sayso.',
  args: ['-- CMD ARG…'],
  flags: {},
  example: EXAMPLE,
  async run({ rest, output }) {
    const [program] = rest
    if (!program)
      throw new SaysoError('ERR_INPUT', "`sayso acp` needs the agent's command.", `For example: ${EXAMPLE}`)
    // The name goes to one session, and the agent's own hooks learn it from there.
    const { SAYSO_AGENT: givenName, ...inherited } = withoutPersonToken()
    const env = { ...inherited, [PROXY_VARIABLE]: String(process.pid) }
    // To sign the person in, an editor runs the same command in a terminal, where the agent needs the keyboard.
    const inTerminal = [0, 1, 2].every(isatty)
    if (inTerminal) output.note(`This is a terminal and not an editor, so ${program} runs by itself.`)
    const { child, ended } = standIn(rest, {
      env,
      stdio: inTerminal ? 'inherit' : ['pipe', 'pipe', 'inherit'],
    })
    ended.catch(() => {})
    await once(child, 'spawn').catch((cause) => {
      const next = "Give its whole path in the editor's entry: an editor may lack the PATH of your shell."
      throw new SaysoError('ERR_INPUT', `${program} could not be started: ${messageOf(cause)}.`, next)
    })
    if (!child.stdout || !child.stdin) return (await ended).code

    const agent = new Peer(child.stdout, child.stdin)
    const editor = new Peer(process.stdin, process.stdout)
    void ended.then(() => closeWhenQuiet(agent))
    const { runProxy } = await import('../../clients/acp/proxy')
    await runProxy({ agent, editor }, basename(program), givenName || undefined)
    const { code, signal } = await ended
    // Node would take this one as a call to start its debugger.
    if (signal && signal !== 'SIGUSR1') process.kill(process.pid, signal)
    // A host that has frozen must not keep the editor waiting.
    return process.exit(code)
  },
})
