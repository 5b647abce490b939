import { type ReactNode, useState } from 'react'
import { READ_ONLY_RULE, READ_ONLY_WORDS } from '../../../shared/presets'
import { useHasRole, useHasRoleEverywhere } from '../../state/role'
import { useAction } from '../../state/useAction'
import { isHere, useClients } from '../../state/useClients'
import { useTopic } from '../../state/useLoaded'
import { call } from '../../transport'
import { Badge, Button, Command, ProblemNotice, Section, Setting, Switch } from '../../ui'
import { type Client, ImportDialog } from './ImportDialog'
import { Preview, usePreview } from './Preview'
import { Uses } from './Uses'

/** The read-only preset and the imports: in Rules, and on the empty screen of a first run. */
export function AskLess(): ReactNode {
  const mayImport = useHasRole('localOwner')
  const mayAdd = useHasRoleEverywhere('member')
  const { clients: known = [], connections } = useClients().data ?? {}
  const absent = connections?.filter((connection) => !isHere(connection)).map(({ client }) => client)
  const clients = known.filter(({ id, hasRules }) => hasRules && !absent?.includes(id))
  const [importing, setImporting] = useState<Client>()
  return (
    <>
      <Section title="Be asked less">
        <PresetSwitch />
        {mayAdd && clients[0] && (
          <Setting
            label="Import rules"
            hint="What you allowed and denied in one client then holds in all of them."
          >
            {mayImport ? (
              <div className="import-choices row wrap">
                {clients.map((client) => (
                  <Button key={client.id} onClick={() => setImporting(client)}>
                    From {client.title}…
                  </Button>
                ))}
              </div>
            ) : (
              <Command text={`sayso rules import ${clients[0].id}`} />
            )}
          </Setting>
        )}
      </Section>
      {importing && <ImportDialog client={importing} onClose={() => setImporting(undefined)} />}
    </>
  )
}

function PresetSwitch(): ReactNode {
  // A 0.1.0 host has no presets.
  const { presets, presetUses } = useTopic('rules', () => call('rules', {})).data ?? {}
  const isOn = presets?.includes('read-only') ?? false
  const uses = presetUses?.['read-only']
  const preview = usePreview({ rules: presets && !isOn ? [READ_ONLY_RULE] : [] })
  const mayChange = useHasRoleEverywhere('member')
  const { run, problem } = useAction()
  if (!mayChange)
    return (
      <Setting label="Allow read-only commands" hint={READ_ONLY_WORDS}>
        <Badge>{isOn ? 'On' : 'Off'}</Badge>
      </Setting>
    )
  return (
    <div className="stack">
      <Switch
        label="Allow read-only commands"
        hint={READ_ONLY_WORDS}
        checked={isOn}
        disabled={!presets}
        onChange={(on) => run(() => call('setPreset', { preset: 'read-only', on }))}
      />
      {uses && uses.uses > 0 && (
        <p>
          <Uses {...READ_ONLY_RULE} {...uses} />
        </p>
      )}
      {preview && preview.count > 0 && <Preview preview={preview} verb="allowed" />}
      <ProblemNotice problem={problem} />
    </div>
  )
}
