import { structuredPatch } from 'diff'
import type { SetupReport } from '../../../shared/contract/clients'
import { maskSecrets } from '../../../shared/secrets'
import type { ClientSetup, PastedEntry, Target } from '../adapter'
import { agentCommands, stepsByHand } from './byHand'
import { setupOf } from './connection'
import { emptyPlaces, noteEmptyPlaces } from './emptyPlaces'
import { launcherFile, mcpCommand } from './launcher'
import { changeOf, type FileChange, writeChange } from './settingsFile'

export interface Plan extends SetupReport {
  /** What the person has to paste, if the client is connected by hand. */
  entries?: PastedEntry[]
  apply(): void
}

function diffOf({ before, after }: FileChange): string {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 0, stripTrailingCr: true })
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'))
  return maskSecrets(lines.join('\n'))
}

function stepsAfter({ client, project }: Target, setup: ClientSetup, remove: boolean): string[] {
  const restart = `Restart each running ${client.title}${project ? ' in this project' : ''}`
  if (remove) return [`${restart}, so that it lets go of Sayso.`]
  return [`${restart}: it reads ${setup.readsAtStart} when it starts.`, ...(setup.steps ?? [])]
}

/** Reads every file before any is written, so a mistake in one leaves them all untouched. */
export async function planSetup(target: Target, remove: boolean, agent: string[] = []): Promise<Plan> {
  const setup = await setupOf(target)
  const action = remove ? 'remove' : 'add'
  const pending = (): FileChange[] =>
    [launcherFile(target.home), ...setup.files]
      .map((file) => changeOf(file, action, emptyPlaces(target.home, file.path)))
      .filter(({ before, after }) => before !== after)
  const changes = pending()
  const ignored = remove ? undefined : setup.whyIgnored?.()
  const entries = setup.entries?.(agentCommands(agent))
  return {
    entries,
    changes: changes.map((change) => ({
      path: change.file.path,
      holds: change.file.holds,
      diff: diffOf(change),
    })),
    steps: [
      ...(ignored ? [`${ignored} Take it out, or no hook will run.`] : []),
      ...(entries ? stepsByHand(target.client.id, entries, remove) : []),
      ...(changes.length > 0 && !entries ? stepsAfter(target, setup, remove) : []),
    ],
    askOffer: remove || target.ask ? undefined : setup.askOffer?.(),
    // Read again: a running client may have saved its settings while the person read the plan.
    apply() {
      for (const change of pending()) {
        noteEmptyPlaces(target.home, change, action)
        writeChange(change)
      }
    },
  }
}

/** Any other MCP client needs only the launcher, and an entry that the person pastes. */
export function planForOtherClients(home: string): { entry: string; apply(): void } {
  const entry = JSON.stringify({ mcpServers: { sayso: mcpCommand(home) } }, null, 2)
  return { entry, apply: () => writeChange(changeOf(launcherFile(home), 'add')) }
}
