import { type ReactNode, useState } from 'react'
import type { Connection } from '../../../shared/contract/clients'
import { isHere, useClients } from '../../state/useClients'
import { Badge, Button, Command, ProblemNotice, Section, Setting, type Tone, WithCode } from '../../ui'
import { type Intent, SetupDialog } from './SetupDialog'
import './clients.css'

const BADGES: Partial<Record<Connection['state'], { tone: Tone; words: string }>> = {
  connected: { tone: 'ok', words: 'Connected' },
  untrusted: { tone: 'wait', words: 'Needs your trust' },
  stale: { tone: 'wait', words: 'Out of date' },
  broken: { tone: 'bad', words: 'Not working' },
}

function hintOf({ state, found, byHand, onlyShows, problem, fix }: Connection): string | undefined {
  if (problem) return state === 'stale' && !byHand ? problem : `${problem} ${fix}`
  if (state === 'connected' && onlyShows) return 'Its prompts show here, and you answer them in its terminal.'
  if (state === 'connected') return 'Its prompts come to Sayso, and your replies go back to it.'
  if (byHand) return 'For an agent that your editor runs. This prints the entry to paste there.'
  return found ? 'Found on this machine.' : undefined
}

interface ClientRowProps {
  connection: Connection
  title: string
  onIntent: (intent: Intent) => void
}

function ClientRow({ connection, title, onIntent }: ClientRowProps): ReactNode {
  const { client, state, found, byHand } = connection
  const badge = BADGES[state]
  const hint = hintOf(connection)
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
      hint={hint && <WithCode text={hint} />}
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
  const { data, problem, reload } = useClients()
  const [intent, setIntent] = useState<Intent>()
  const { clients = [], connections } = data ?? {}
  const isElsewhere = data && !connections
  const titleOf = ({ client }: Connection): string => clients.find(({ id }) => id === client)?.title ?? client
  const rowOf = (connection: Connection): ReactNode => (
    <ClientRow
      key={connection.client}
      connection={connection}
      title={titleOf(connection)}
      onIntent={setIntent}
    />
  )
  const here = connections?.filter(isHere) ?? []
  const others = connections?.filter((connection) => !isHere(connection)) ?? []
  return (
    <>
      <Section
        title="Agents"
        about="Connect an agent, and its permission prompts, questions and plans arrive here."
        action={
          connections?.some(({ problem }) => problem) && (
            <Button kind="quiet" onClick={reload}>
              Check again
            </Button>
          )
        }
      >
        <ProblemNotice problem={problem} />
        {isElsewhere && (
          <Setting label="On the machine where it works" hint="This offers each agent that it finds there.">
            <Command text="sayso setup" />
          </Setting>
        )}
        {here.map(rowOf)}
        {connections && here.length === 0 && <p className="dim">No agent was found on this machine.</p>}
        {connections && (
          <details className="clients-others" open={here.length === 0}>
            <summary>
              <span className="setting-label">Other agents</span>
              <span className="dim">{[...others.map(titleOf), 'Any MCP client'].join(' · ')}</span>
            </summary>
            {others.map(rowOf)}
            <Setting label="Any MCP client" hint="This prints the entry to paste into its settings.">
              <Command text="sayso setup mcp" />
            </Setting>
          </details>
        )}
      </Section>
      {intent && <SetupDialog {...intent} onClose={() => setIntent(undefined)} />}
    </>
  )
}
