import { basename } from 'node:path'
import type { TerminalReport } from '../../../shared/contract/terminalReport'
import type { Surroundings } from '../surroundings'
import { processInProc } from './processes'
import { terminalVariables } from './variables'

const SHELL = /^(ba|da|z|k|fi)?sh$/

/** A client may run a command through a shell that ends with it, and so says nothing of where the client is. */
function callerOfShells(pid: number): number {
  const { args: [program = '', flag = ''] = [], parent = 0, tty } = processInProc(pid) ?? {}
  if (!SHELL.test(basename(program)) || !/^-l?c$/.test(flag) || parent <= 1) return pid
  return tty && tty !== processInProc(parent)?.tty ? pid : callerOfShells(parent)
}

/** Where the program that started this one runs. It starts no process, since every hook calls it. */
export function reportTerminal({ env, ppid }: Surroundings, clientPid: number): TerminalReport | undefined {
  const pid = Number.isSafeInteger(clientPid) && clientPid > 0 ? clientPid : callerOfShells(ppid)
  return pid > 0
    ? { pid, started: processInProc(pid)?.started, variables: terminalVariables(env) }
    : undefined
}
