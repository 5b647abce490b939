import { readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DAY } from '../../shared/duration'
import type { ClientAdapter } from '../clients/adapter'
import { dataFolder, readHostData, saveIfPossible } from '../platform/dataFolder'
import { branchAt } from '../platform/repository'
import { thisSystem } from '../platform/system'
import { describeProcess } from '../platform/terminals/askSystem'
import { heldName } from './heldRuns'

/** One conversation of a client. Its hooks, its MCP server and its shell are all told this id. */
export interface Run {
  client: ClientAdapter
  id: string
}

interface Named {
  name: string
  /** Of a process: its latest conversations. The client's MCP server knows only the first. */
  runs?: string[]
}

const ANIMALS =
  `badger beaver bison camel crane dingo eagle egret falcon ferret finch gecko heron hippo ibis koala
  lemur llama lynx marten moose newt orca otter panda puffin raven robin seal tapir walrus wren`.split(/\s+/)

/** As a regular expression's literal, it would be compiled at the start of every hook. */
const NOT_IN_A_WORD = String.raw`[^\p{L}\p{N}]+`

const KEPT_MS = 90 * DAY

/** FNV-1a, because node:crypto would add to the start of every hook. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash >>> 0
}

export const fileOf = ({ client, id }: Run): string =>
  `${client.id}-${id.replace(/[^\w-]/g, '_').slice(-150)}.json`

/** Such as claude-fix-login-otter-7k2. The tail keeps apart runs on machines that share no folder. */
function newName({ client, id }: Run, cwd: string): string {
  const hash = hashOf(id) >>> 4
  const branch = branchAt(cwd)
    ?.split('/')
    .at(-1)
    ?.replace(new RegExp(NOT_IN_A_WORD, 'gu'), '-')
    .slice(0, 20)
    .replace(/^-|-$/g, '')
  const tail = (hash >>> 5).toString(36).padStart(3, '0').slice(-3)
  return [client.id.split('-')[0], branch, ANIMALS[hash % ANIMALS.length], tail].filter(Boolean).join('-')
}

/** The names of the clients that run on this machine. They are files, so that finding one needs no host. */
export class RunNames {
  readonly #folder: string

  constructor(
    private readonly cwd: string,
    private readonly env: NodeJS.ProcessEnv = process.env,
    private readonly ppid: number = process.ppid,
  ) {
    this.#folder = join(dataFolder(env), 'runs')
  }

  /** A name is written down on first use, so that it outlasts a change of branch or worktree, and a resume. */
  of(run: Run): string {
    return heldName(run.id, this.env) ?? this.known(run) ?? this.give(run, newName(run, this.cwd))
  }

  known(run: Run): string | undefined {
    return this.#read(run)?.name
  }

  give(run: Run, name: string): string {
    return this.#write(run, { name })
  }

  /** For a hook, as a turn or conversation starts or ends: records which conversation its client runs. A cleared conversation keeps the name. */
  enter(run: Run, wasCleared: boolean): string {
    const before = this.#read(this.#processOf(run))
    const earlier = before?.runs?.filter((id) => id !== run.id) ?? []
    const name = (wasCleared && before?.name) || this.of(run)
    this.#write(this.#processOf(run), { name, runs: [...earlier, run.id].slice(-100) })
    // Written again, the name also counts as still in use.
    return this.#write(run, { name })
  }

  /** For a program that a client started: the name that its client goes by now. */
  current(run: Run): string {
    const running = run.client.can.includes('shareProcess') ? undefined : this.#read(this.#processOf(run))
    return running?.runs?.includes(run.id) ? running.name : this.of(run)
  }

  /** For a program that is not told its conversation: the latest of the nearest such client that started it. */
  conversationAbove(client: ClientAdapter): string | undefined {
    if (!thisSystem.hookSeesClient) return undefined
    for (let pid = this.ppid; pid > 1; pid = describeProcess(pid)?.parent ?? 0) {
      const id = this.#read({ client, id: `pid-${pid}` })?.runs?.at(-1)
      if (id) return id
    }
    return undefined
  }

  forgetOld(): void {
    try {
      for (const file of readdirSync(this.#folder)) {
        const path = join(this.#folder, file)
        if (statSync(path).mtimeMs < Date.now() - KEPT_MS) rmSync(path)
      }
    } catch {
      // Another hook may be removing the same files.
    }
  }

  #processOf({ client }: Run): Run {
    const pid = this.env[client.variables.pid ?? ''] ?? this.ppid
    const folder = client.can.includes('shareProcess') ? `-${hashOf(this.cwd)}` : ''
    return { client, id: `pid-${pid}${folder}` }
  }

  #read(run: Run): Named | undefined {
    return readHostData(this.#folder, fileOf(run))
  }

  #write(run: Run, named: Named): string {
    // A name that cannot be saved is worked out afresh each time.
    saveIfPossible(this.#folder, fileOf(run), named)
    return named.name
  }
}
