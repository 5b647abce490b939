import type { TerminalReport } from '../../shared/contract/terminalReport'
import type { Surroundings } from '../platform/surroundings'
import { reportTerminal } from '../platform/terminals/report'
import type { Run } from './runName'

/** Where the agent runs, for the person to go there. */
export function terminalOf(
  run: Run | undefined,
  cwd: string,
  around: Surroundings,
): TerminalReport | undefined {
  const { env } = around
  const { variables, sharedProcess } = run?.client ?? {}
  const report = reportTerminal(around, Number(env[variables?.pid ?? '']))
  if (!report || !run || !sharedProcess) return report
  const title = sharedProcess.terminalTitle(run.id, cwd, env)?.slice(0, 500)
  return { ...report, shared: { argument: sharedProcess.argument, title } }
}
