import type { AgentCommand, PastedEntry } from '../adapter'
import { findClient } from '../findClient'
import { CLIENTS } from '../list'

const EXAMPLE: AgentCommand = { title: 'My agent', words: ['my-agent', '--acp'] }

/** The command that was given, or else one for each agent here that an editor can run. */
export function agentCommands(given: string[]): AgentCommand[] {
  if (given[0]) return [{ title: given[0].replace(/.*[\\/]/, ''), words: given }]
  const found = CLIENTS.flatMap((client) => {
    // The whole path, since an editor that was started from an icon lacks the PATH of the shell.
    const program = client.acp && findClient(client)
    return program ? [{ title: client.title, words: [program, ...(client.acp?.args ?? [])] }] : []
  })
  return found.length > 0 ? found : [EXAMPLE]
}

export function stepsByHand(id: string, entries: PastedEntry[], remove: boolean): string[] {
  if (remove)
    return [`Take the entries "… with Sayso" out of ${entries.map(({ path }) => path).join(' and ')}.`]
  return [
    ...entries.map(
      ({ editor, path, entry }) => `For ${editor}, add this to ${path}:\n${JSON.stringify(entry, null, 2)}`,
    ),
    `Then pick that agent in the editor. For another, run \`sayso setup ${id} -- CMD ARG…\`.`,
  ]
}
