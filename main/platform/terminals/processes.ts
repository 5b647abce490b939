import { readFileSync } from 'node:fs'
import { attempt } from '../attempt'
import { isRunning } from '../isRunning'

export interface Process {
  pid: number
  parent: number
  /** The terminal that controls it, such as `/dev/pts/3`. */
  tty?: string
  args: string[]
  /** Known only on Linux. */
  started?: string
}

const PSEUDO_TERMINALS = 136

function ttyOf(device: number): string | undefined {
  const major = (device >> 8) & 0xfff
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00)
  return major === PSEUDO_TERMINALS ? `/dev/pts/${minor}` : undefined
}

/** A live process, as Linux describes it. Elsewhere there is none. */
export function processInProc(pid: number): Process | undefined {
  return attempt(() => {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    // The name before these fields may hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const [state, parent, , , device] = fields
    const args = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')
    return state === 'Z'
      ? undefined
      : { pid, parent: Number(parent), tty: ttyOf(Number(device)), args, started: fields[19] }
  })
}

/** A number may have passed to a later process, or have been counted inside a container. */
export function isStillRunning({ pid, started }: Pick<Process, 'pid' | 'started'>): boolean {
  return isRunning(pid) && processInProc(pid)?.started === started
}
