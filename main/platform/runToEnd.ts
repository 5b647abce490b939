import { once } from 'node:events'
import { delimiter, dirname, isAbsolute } from 'node:path'
import { withVariables } from './environment'
import { endProgram, startProgram } from './startProgram'

const MOST_CHARACTERS = 1024 * 1024

interface RunOptions {
  input?: string
  cwd?: string
  env?: NodeJS.ProcessEnv
  signal?: AbortSignal
  limitMs: number
}

export interface Ended {
  code: number | null
  signal: NodeJS.Signals | null
  /** Why it was ended from here, if it was. */
  cut?: 'took too long' | 'printed too much' | 'was stopped'
  stdout: string
  stderr: string
}

/** Runs a client's program, and gives what it printed. It rejects if the program cannot start. */
export async function runToEnd([program = '', ...args]: string[], options: RunOptions): Promise<Ended> {
  const { input, cwd, env = process.env, signal, limitMs } = options
  // A program from npm is a script, which needs the Node that lies beside it.
  const PATH = [process.env.PATH, isAbsolute(program) && dirname(program)].filter(Boolean).join(delimiter)
  const child = startProgram(program, args, { cwd, env: withVariables(env, { PATH }) })
  const ended: Ended = { code: null, signal: null, stdout: '', stderr: '' }

  function cut(why: Ended['cut']): void {
    ended.cut ??= why
    // One that hangs may also ignore a request to end, and what it started may hold its output open.
    endProgram(child, 'SIGKILL')
    child.stdout.destroy()
    child.stderr.destroy()
  }
  const stop = (): void => cut('was stopped')
  const timer = setTimeout(cut, limitMs, 'took too long')
  signal?.addEventListener('abort', stop)
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text: string) => {
      ended[name] += text
      if (ended[name].length > MOST_CHARACTERS) cut('printed too much')
    })
  // A program that has no use for the input may end without reading it.
  child.stdin.on('error', () => {}).end(input)
  if (signal?.aborted) stop()
  try {
    const [code, endedBy] = await once(child, 'close')
    return { ...ended, code, signal: endedBy }
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', stop)
  }
}
