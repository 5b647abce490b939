import { type ReactNode, useState } from 'react'
import type { ListedPerson } from '../../../shared/contract/access'
import type { TeamRole } from '../../../shared/contract/permission'
import { isSameName, limitInWords } from '../../../shared/people'
import { withMarks } from '../../../shared/text'
import { useInbox } from '../../state/inbox'
import { useHasRole, useLimit } from '../../state/role'
import { useAction } from '../../state/useAction'
import { useTopic } from '../../state/useLoaded'
import { call } from '../../transport'
import { Badge, Button, Confirm, Dialog, ProblemNotice, Section, Setting } from '../../ui'
import { AccessForm } from './AccessForm'
import { ROLES, useRoleOptions } from './roles'
import { SessionsField } from './SessionsField'

export function PeopleSettings({ onInvite }: { onInvite?: () => void }): ReactNode {
  const { data } = useTopic('people', () => call('people', {}))
  const invite = onInvite && (
    <Button aria-label="Invite a teammate" onClick={onInvite}>
      Invite
    </Button>
  )
  if (!data) return null
  if (data.people.length === 1) {
    return (
      <Section title="People">
        <Setting
          label="Just you"
          hint="Teammates can share this inbox, each with a role and their own Sessions."
        >
          {invite}
        </Setting>
      </Section>
    )
  }
  return (
    <Section
      title="People"
      about="Each answers under their own name, and counts once where two must approve."
      action={invite}
    >
      {data.people.map((person) => (
        <PersonRow key={person.name} {...person} />
      ))}
    </Section>
  )
}

function PersonRow({ name, role, sessions }: ListedPerson): ReactNode {
  const isMe = useInbox(({ me }) => isSameName(me?.name, name))
  const roles = useRoleOptions()
  // Someone with a limit is told only a part of the others'.
  const shownLimit = useLimit() && !isMe ? undefined : sessions
  const mayChange = useHasRole(role === 'admin' ? 'owner' : 'admin') && role !== 'owner'
  const [dialog, setDialog] = useState<'sessions' | 'remove'>()
  const close = (): void => setDialog(undefined)
  const { run, problem } = useAction()
  return (
    <div className="stack">
      <Setting
        label={
          <>
            {name} {isMe && <Badge tone="info">You</Badge>}
          </>
        }
        hint={shownLimit ? `${ROLES[role].may} · ${withMarks(limitInWords(shownLimit))}` : ROLES[role].may}
      >
        {mayChange ? (
          <div className="access-actions row wrap">
            <select
              className="input access-role"
              aria-label={`Role of ${name}`}
              value={role}
              onChange={({ target }) =>
                run(() => call('setPerson', { name, role: target.value as TeamRole }))
              }
            >
              {roles.map(([one, title]) => (
                <option key={one} value={one}>
                  {title}
                </option>
              ))}
            </select>
            <Button aria-label={`Sessions of ${name}`} onClick={() => setDialog('sessions')}>
              Sessions
            </Button>
            <Button aria-label={`Remove ${name}`} onClick={() => setDialog('remove')}>
              Remove
            </Button>
          </div>
        ) : (
          <Badge>{ROLES[role].title}</Badge>
        )}
      </Setting>
      <ProblemNotice problem={problem} />
      {dialog === 'sessions' && <SessionsDialog name={name} sessions={sessions} onClose={close} />}
      {dialog === 'remove' && (
        <Confirm
          verb="Remove"
          subject={name}
          onConfirm={() => call('removePerson', { name })}
          onClose={close}
        >
          Their devices, tokens and chat accounts stop working at once, and their cards are handed on. Where
          they gave the first of two approvals, it is dropped. Their agents become the owner's, and can ask
          until the owner revokes those tokens.
        </Confirm>
      )}
    </div>
  )
}

function SessionsDialog(props: Omit<ListedPerson, 'role'> & { onClose: () => void }): ReactNode {
  const { name, onClose } = props
  const [sessions, setSessions] = useState(props.sessions)
  async function save(): Promise<void> {
    if (sessions !== props.sessions) await call('setPerson', { name, sessions: sessions ?? null })
    onClose()
  }
  return (
    <Dialog title={`Sessions of ${name}`} onClose={onClose}>
      <AccessForm submitLabel="Save" onSubmit={save} onCancel={onClose}>
        <p className="dim">They see, hear of and add rules for nothing else. A change holds at once.</p>
        <SessionsField value={sessions} onChange={setSessions} />
      </AccessForm>
    </Dialog>
  )
}
