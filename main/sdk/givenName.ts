import { join } from 'node:path'
import { dataFolder, readHostData, saveIfPossible } from '../platform/dataFolder'
import type { Surroundings } from '../platform/surroundings'
import { describeProcess } from '../platform/terminals/askSystem'
import { reportTerminal } from '../platform/terminals/report'
import { fileOf, hashOf, type Run } from './runName'

// A process that serves several terminals hands the `SAYSO_AGENT` of the first to all of them.
// So that name goes to the process's first conversation, and the others are named as if it were not set.

interface Verdict {
  name: string
  isOwn: boolean
}

const folderOf = (env: NodeJS.ProcessEnv): string => join(dataFolder(env), 'runs')
const verdictFile = (run: Run): string => `given-${fileOf(run)}`

/** `SAYSO_AGENT`, unless this conversation has only inherited it from another. */
export function givenName(run: Run | undefined, env: NodeJS.ProcessEnv): string | undefined {
  const name = env.SAYSO_AGENT || undefined
  if (!name || !run?.client.sharedProcess) return name
  const verdict = readHostData<Verdict>(folderOf(env), verdictFile(run))
  return verdict?.name === name && !verdict.isOwn ? undefined : name
}

/** For a hook, which is the client's own child: settles what `givenName` says of its conversation. */
export function settleGivenName(run: Run, around: Surroundings, isStarting: boolean): void {
  const { env } = around
  const name = env.SAYSO_AGENT
  const { client, id } = run
  const folder = folderOf(env)
  if (!name || !client.sharedProcess) return
  if (!isStarting && readHostData<Verdict>(folder, verdictFile(run))?.name === name) return

  const { pid, started, args } = describeProcess(reportTerminal(around, 0)?.pid ?? 0) ?? {}
  let isOwn = true
  if (args?.includes(client.sharedProcess.argument)) {
    const claim = `first-${fileOf({ client, id: `${pid}-${hashOf(`${started} ${name}`)}` })}`
    const first = readHostData<{ id: string }>(folder, claim)
    if (first) isOwn = first.id === id
    else saveIfPossible(folder, claim, { id })
  }
  saveIfPossible(folder, verdictFile(run), { name, isOwn } satisfies Verdict)
}
