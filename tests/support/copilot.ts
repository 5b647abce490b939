import { spawn } from 'node:child_process'
import { onTestFinished } from 'vitest'
import { describeProcess } from '../../main/platform/terminals/askSystem'
import CAPTURED from '../cases/copilot-inputs.json'

export const captured = (name: keyof typeof CAPTURED, more: object = {}) => ({ ...CAPTURED[name], ...more })

/** Starts an idle process with this command line, and gives the variable by which Copilot's hook line names it. */
export function runningAs(program = 'copilot', ...args: string[]) {
  const child = spawn('/bin/sh', ['-c', 'read line', '-', ...args], { argv0: program, stdio: 'pipe' })
  onTestFinished(() => void child.stdin.end())
  // On a busy Linux, `spawn` may return a moment before the process has its command line.
  while (describeProcess(child.pid!)?.args[0] === '') {}
  return { SAYSO_COPILOT_PID: String(child.pid) }
}
