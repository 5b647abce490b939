import { type ReactNode, useState } from 'react'
import type { Connection } from '../../../shared/contract/clients'
import { useTopic } from '../../state/useLoaded'
import { call } from '../../transport'
import { Badge, Button, Command, ProblemNotice, Section, Setting, type Tone, WithCode } from '../../ui'
import { type Intent, SetupDialog } from './SetupDialog'

const BADGES: Partial<Record<Connection['state'], { tone: Tone; words: string }>> = {
  connected: { tone: 'ok', words: 'Connected' },
  untrusted: { tone: 'wait', words: 'Needs your trust' },
  stale: { tone: 'wait', words: 'Out of date' },
  broken: { tone: 'bad', words: 'Not working' },
}

function hintOf({ state, found, byHand, problem, fix }: Connection): string {
  if (problem) return state === 'stale' && !byHand ? problem : `${problem} ${fix}`
  if (state === 'connected') return 'Its prompts come to Sayso, and your replies go back to it.'
  if (byHand) return 'For an agent that your editor runs. This prints the entry to paste there.'
  return found ? 'Found on this machine.' : 'Not found on this machine.'
}

interface ClientRowProps {
  connection: Connection
  title: string
  onIntent: (intent: Intent) => void
}

function ClientRow({ connection, title, onIntent }: ClientRowProps): ReactNode {
  const { client, state, found, byHand } = connection
  const badge = BADGES[state]
  const offer = (words: string, remove: boolean, primary = false): ReactNode => (
    <Button
      kind={primary ? 'primary' : 'plain'}
      aria-label={`${words} ${title}`}
      onClick={() => onIntent({ client, title, remove })}
    >
      {words}
    </Button>
  )
  return (
    <Setting
      label={
        <span className="row">
          {title} {badge && <Badge tone={badge.tone}>{badge.words}</Badge>}
        </span>
      }
      hint={<WithCode text={hintOf(connection)} />}
    >
      {byHand ? (
        <Command text={`sayso setup ${client}`} />
      ) : (
        <>
          {state === 'stale' && offer('Repair', false, true)}
          {state === 'off' ? offer('Connect', false, found) : offer('Disconnect', true)}
        </>
      )}
    </Setting>
  )
}

/** In Settings, and on the empty screen of a first run. */
export function ClientsSettings(): ReactNode {
  const { data, problem, reload } = useTopic('clients', async () => {
    const [{ clients }, { connections }] = await Promise.all([call('knownClients', {}), call('clients', {})])
    return { clients, connections }
  })
  const [intent, setIntent] = useState<Intent>()
  const isElsewhere = data && !data.connections
  return (
    <>
      <Section
        title="Agents"
        about={
          isElsewhere
            ? 'Connect an agent by running its command on the machine where it works.'
            : 'Connect an agent, and its permission prompts, questions and plans arrive here.'
        }
        action={
          data?.connections?.some(({ problem }) => problem) && (
            <Button kind="quiet" onClick={reload}>
              Check again
            </Button>
          )
        }
      >
        <ProblemNotice problem={problem} />
        {data?.clients.map(({ id, title }) => {
          const connection = data.connections?.find(({ client }) => client === id)
          if (connection)
            return <ClientRow key={id} connection={connection} title={title} onIntent={setIntent} />
          return (
            <Setting key={id} label={title}>
              <Command text={`sayso setup ${id}`} />
            </Setting>
          )
        })}
        <Setting label="Any other MCP client" hint="This prints the entry to paste into its settings.">
          <Command text="sayso setup mcp" />
        </Setting>
      </Section>
      {intent && <SetupDialog {...intent} onClose={() => setIntent(undefined)} />}
    </>
  )
}
