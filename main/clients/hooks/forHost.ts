import type { Surroundings } from '../../platform/surroundings'
import type { AgentClient } from '../../sdk/connection/agentClient'
import { identify, runIn } from '../../sdk/identity'
import { terminalOf } from '../../sdk/terminal'
import { answerHook } from './answerHook'
import { readHookWords } from './hookWords'
import type { Runner } from './runner'
import { inputText, type Output, outputOf } from './stdio'

/** A hook that its launcher has handed to the host. */
interface RelayedHook extends Surroundings {
  words: string[]
  input: Buffer
  perform(operation: string, input: object): Promise<object>
}

function needOwnProcess(): never {
  throw new Error('This hook needs a process of its own.')
}

function runnerFor({ env, ppid, perform }: RelayedHook): Runner {
  const connect: Runner['connect'] = (as) => {
    const identity = identify({ ...as, env })
    const terminal = terminalOf(as.run ?? runIn(env), as.cwd, { env, ppid })
    // Through JSON, so that the host gets just what Node would have sent.
    const call = (name: string, input: object): Promise<object> =>
      perform(name, JSON.parse(JSON.stringify({ ...identity, terminal, ...input })))
    return { identity, remote: false, leavesFrozenHost: true, call: call as AgentClient['call'] }
  }
  return { env, ppid, connect, needOwnProcess }
}

/** Runs the code of `sayso hook` in the host of the data folder `home`. It rejects if that takes a process. */
export async function answerInHost(
  home: string,
  hook: RelayedHook,
): Promise<Output & { confirm(): Promise<void> }> {
  const { HOME, SAYSO_URL, SAYSO_TOKEN } = hook.env
  const asked = readHookWords(hook.words)
  if (!asked || !HOME || SAYSO_URL || SAYSO_TOKEN) needOwnProcess()
  const runner = runnerFor({ ...hook, env: { ...hook.env, SAYSO_HOME: home } })
  const { confirm = async () => {}, ...reply } = await answerHook(
    asked.client,
    inputText(hook.input),
    asked.wake,
    runner,
  )
  return { ...outputOf(reply), confirm }
}
