import type { AboutClient } from '../../../shared/contract/agents'
import { branchAt } from '../../platform/repository'
import { clientPid, type Hook } from './hook'

export function aboutClient({ client, cwd, runner }: Hook): AboutClient {
  return {
    title: client.title,
    branch: branchAt(cwd)?.slice(0, 300),
    canBeWoken: client.can.includes('beWoken') && !client.isUnattended?.(runner.env, runner.ppid),
    namesItsProcess: clientPid(client, runner.env) !== undefined,
  }
}
