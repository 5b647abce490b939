// Variables are inherited and process ids are reused, so each jump checks anew that the agent's process still runs,
// and that the terminal holds its tty. An agent's values are only ever arguments, and never choose the program.

import type { TerminalReport } from '../../../shared/contract/terminalReport'
import { listProcesses, programOf, variablesOf } from './machine'
import type { Process } from './processes'
import { type Spot, seatOf, theOnly } from './seat'
import { findSpot } from './table'
import { terminalVariables } from './variables'

export interface Jump {
  jumped: boolean
  where: string
}

interface JumpOptions {
  /** The name of the folder that the agent works in. */
  folder?: string
  /** False only finds the terminal. */
  show: boolean
}

/** A multiplexer can be attached from inside itself. */
const DEEPEST_NESTING = 4

const stay = (where: string): Jump => ({ jumped: false, where })

export async function jumpTo(report: TerminalReport, { folder, show }: JumpOptions): Promise<Jump> {
  const processes = await listProcesses().catch(() => undefined)
  if (!processes) return stay('Sayso cannot look for terminals on this system.')
  const client = processes.find(({ pid, started }) => pid === report.pid && started === report.started)
  if (!client) return stay('Its process has ended, or runs where the host cannot see it.')
  const spotOf = async (sitter: Process): Promise<Spot | undefined> =>
    findSpot(seatOf(sitter, await variablesOf(sitter), processes, folder))

  /** Shows a spot and those around it, and gives their names. One that is out of reach leaves the inner ones shown. */
  async function bringForward(spot: Spot, depth = 1): Promise<string[]> {
    if (!spot.show) throw new Error(`${spot.name} cannot be brought forward.`)
    const viewer = await spot.show()
    const around = viewer && depth < DEEPEST_NESTING ? await spotOf(viewer) : undefined
    return [spot.name, ...(around ? await bringForward(around, depth + 1).catch(() => []) : [])]
  }

  const variables = terminalVariables(report.variables)
  // A process that serves several terminals has the variables of the first, whichever this agent is in.
  const shared =
    client.args.includes(report.shared?.argument ?? '') || !client.tty ? report.shared : undefined
  const spot = shared
    ? await spotTitled(shared.title, terminalsRunning(programOf(client), processes).map(spotOf))
    : await findSpot(seatOf(client, variables, processes, folder))
  if (!spot) {
    if (shared) return stay(`Look for the terminal titled "${shared.title ?? `… | ${folder}`}".`)
    if (!client.tty) return stay(`It runs in no terminal that Sayso can find, as process ${client.pid}.`)
    return stay(`Look for the terminal in which \`tty\` prints ${client.tty}.`)
  }
  if (!show) return stay(`It is in ${spot.name}, on the host's machine.`)
  return bringForward(spot).then(
    (names) => ({ jumped: true, where: names.join(' in ') }),
    () => stay(`It is in ${spot.name}. ${spot.hint ?? ''}`.trim()),
  )
}

/** One process for each terminal in which a program runs. */
function terminalsRunning(program: string, processes: Process[]): Process[] {
  const running = processes.filter((each) => each.tty && programOf(each) === program)
  return [...new Map(running.map((each) => [each.tty, each])).values()]
}

async function spotTitled(
  title: string | undefined,
  spots: Promise<Spot | undefined>[],
): Promise<Spot | undefined> {
  // A spinner or a call for attention may stand before the title.
  const isIt = (shown = ''): boolean =>
    shown.replace(/^(\[.*?\][^|]*\| |[^\p{L}\p{N}\s] )/u, '') === title || shown === title
  return theOnly((await Promise.all(spots)).filter((spot) => isIt(spot?.title)))
}
