import { spawnSync } from 'node:child_process'
import { dirname } from 'node:path'
import type { Connection } from '../../../shared/contract/clients'
import { currentProject } from '../../platform/repository'
import { thisSystem } from '../../platform/system'
import type { Target } from '../adapter'
import { DOCTOR_PROBE } from '../hooks/answerHook'
import { CLIENTS } from '../list'
import { connectionOf, setupOf } from '../setup/connection'
import { hookStart, mcpCommand } from '../setup/launcher'
import { askServer, clientInfo } from './askServer'
import { type Check, fault, fine } from './check'

const isInPlace = ({ state }: Connection): boolean => state === 'connected' || state === 'untrusted'

/** Runs the very line that the client runs. */
function hookRoundTrip(target: Target): Check {
  const { id, title, windowsShell } = target.client
  const name = `${title} round trip`
  const { command, args } = hookStart(target)
  const shell = thisSystem.usesPowerShell && windowsShell !== 'cmd' ? windowsShell : true
  const { stdout, stderr } = spawnSync(command, args ?? [], {
    shell: !args && shell,
    windowsHide: true,
    input: DOCTOR_PROBE,
    encoding: 'utf8',
    timeout: 20_000,
  })
  if (stdout?.includes('"verdict"'))
    return fine(name, 'The installed hook put a call before the host, and got its ruling.')
  return fault(name, `The hook gave no answer. ${stderr ?? ''}`.trim(), `Run \`sayso setup ${id}\`.`)
}

async function mcpServer(home: string): Promise<Check> {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }
  return (await askServer(mcpCommand(home), [{ id: 1, method: 'initialize', params }]))
    ? fine('MCP server', 'It starts through the launcher.')
    : fault('MCP server', 'It does not start.', 'Run `sayso setup mcp`; `sayso mcp` shows any error.')
}

async function connectionCheck(target: Target, fromFiles: Connection): Promise<Check> {
  const { client, project } = target
  const name = `${client.title}${project ? ' in this project' : ''}`
  const asked = isInPlace(fromFiles) ? await (await setupOf(target)).askStanding?.() : undefined
  const { state, found, problem = '', fix } = { ...fromFiles, ...asked }
  if (state === 'connected' && client.isProxy) return fine(name, "An editor's entry runs it through Sayso.")
  if (state === 'connected') return fine(name, 'All that setup adds is in place.')
  if (state !== 'off') return fault(name, problem, fix)
  if (!found) return { name, state: 'note', detail: 'It was not found on this machine.', isAbsent: true }
  const detail = client.isProxy
    ? 'No entry in Zed or JetBrains runs one through Sayso.'
    : 'It is not connected.'
  return { name, state: 'note', detail, fix: `Run \`sayso setup ${client.id}\`.` }
}

export async function clientChecks(home: string, hostAnswers: boolean): Promise<Check[]> {
  const checks: Check[] = []
  let anyInPlace = false
  for (const client of CLIENTS) {
    const forUser = { client, home }
    const forProject = { client, home, project: currentProject() }
    const { userFolder, repeatsHooks } = await setupOf(forUser)
    // In the home folder, a project's settings are the user's.
    const targets =
      client.isProxy || forProject.project === dirname(userFolder) ? [forUser] : [forUser, forProject]
    const found = await Promise.all(
      targets.map(async (target) => ({ target, connection: await connectionOf(target) })),
    )
    const inUse = found.filter(({ connection }) => connection.state !== 'off')
    if (client.isProxy && inUse.length === 0 && !found[0]?.connection.found) continue
    for (const { target, connection } of inUse.length > 0 ? inUse : found.slice(0, 1))
      checks.push(await connectionCheck(target, connection))
    if (repeatsHooks && inUse.length > 1) {
      const twice = 'It is connected both for you and for this project, so it asks everything twice.'
      checks.push(fault(client.title, twice, `Run \`sayso setup ${client.id} --project --remove\`.`))
    }
    if (client.isProxy || !inUse.some(({ connection }) => isInPlace(connection))) continue
    anyInPlace = true
    if (hostAnswers) checks.push(hookRoundTrip(forUser))
  }
  return anyInPlace ? [...checks, await mcpServer(home)] : checks
}
