import { spawn } from 'node:child_process'
import { type Report, type Said, UNATTENDED_VARIABLE } from '../messages'

/** `opencode run` answers each prompt by itself, at once, and exits when its turn ends. */
export const isUnattended: boolean =
  process.argv.includes('run') && !process.argv.some((word) => /^(-i|--interactive|--mini)$/.test(word))

export interface HookOptions {
  /** Ends the hook, and rejects. */
  signal?: AbortSignal
  /** Nothing can reach the model any more. Sayso then keeps what it had to say. */
  isDeaf?: boolean
}

/** Runs Sayso's hook line. Once Sayso is gone, that line says nothing. It rejects if the hook fails. */
export function runHook(line: string, report: Report, { signal, isDeaf }: HookOptions = {}): Promise<Said> {
  return new Promise<string>((resolve, reject) => {
    signal?.throwIfAborted()
    const env = {
      ...process.env,
      OPENCODE_PID: String(process.pid),
      [UNATTENDED_VARIABLE]: isUnattended ? '1' : '',
    }
    const hook = spawn(line, { shell: true, env, signal, windowsHide: true })
    let [said, complaint] = ['', '']
    if (isDeaf) hook.stdout.destroy()
    else hook.stdout.setEncoding('utf8').on('data', (text) => (said += text))
    hook.stderr.setEncoding('utf8').on('data', (text) => (complaint += text))
    hook.on('error', reject)
    hook.on('close', (code) =>
      code === 0 ? resolve(said) : reject(new Error(complaint.trim() || 'its hook was ended')),
    )
    // A hook that has nothing to do ends without reading.
    hook.stdin.on('error', () => {}).end(JSON.stringify(report))
  }).then((said) => JSON.parse(said.trim() || '{}'))
}
