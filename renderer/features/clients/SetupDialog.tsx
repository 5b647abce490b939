import { type ReactNode, useState } from 'react'
import type { SetupReport } from '../../../shared/contract/clients'
import { withMarks } from '../../../shared/text'
import { useAction } from '../../state/useAction'
import { useLoaded } from '../../state/useLoaded'
import { call } from '../../transport'
import { Button, Dialog, Notice, ProblemNotice, Switch, WithCode } from '../../ui'
import { ImportDialog } from '../rules/ImportDialog'
import { ImportOffer } from '../rules/ImportOffer'
import './clients.css'

export interface Intent {
  client: string
  title: string
  remove: boolean
}

function Changes({ changes }: Pick<SetupReport, 'changes'>): ReactNode {
  return changes.map(({ path, holds, diff }) => (
    <details key={path} className="clients-change framed">
      <summary>
        <span className="clients-holds">{holds}</span>
        <span className="mono small dim">{path}</span>
      </summary>
      <pre className="mono small as-typed">{withMarks(diff)}</pre>
    </details>
  ))
}

/** Shows what would change, makes the change on a yes, then says what is left for the person. */
export function SetupDialog({ client, title, remove, onClose }: Intent & { onClose: () => void }): ReactNode {
  const plan = useLoaded(client, () => call('setupClient', { client, remove, dryRun: true }))
  const [done, setDone] = useState<SetupReport>()
  const [ask, setAsk] = useState(false)
  const offer = plan.data?.askOffer
  const [isImporting, setIsImporting] = useState(false)
  const { run, busy, problem } = useAction()
  const verb = remove ? 'Disconnect' : 'Connect'
  const apply = (): Promise<void> =>
    run(async () => setDone(await call('setupClient', { client, remove, ask })))

  if (isImporting) return <ImportDialog client={{ id: client, title }} onClose={onClose} />
  return (
    <Dialog title={`${verb} ${title}`} onClose={onClose}>
      <div className="stack">
        <div className="stack" aria-live="polite">
          {done && <Notice tone="ok">{`${title} is ${remove ? 'disconnected' : 'connected'}.`}</Notice>}
          {done?.steps.map((step) => (
            <p key={step}>
              <WithCode text={step} />
            </p>
          ))}
        </div>
        {done && !remove && (
          <ImportOffer client={{ id: client, title }} onImport={() => setIsImporting(true)} />
        )}
        {!done && plan.data && (
          <>
            <p>These files change. Your own settings and comments stay as they are.</p>
            <Changes changes={plan.data.changes} />
            {offer && (
              <Switch
                label={offer.about}
                hint={<WithCode text={ask ? offer.detail : offer.fact} />}
                checked={ask}
                onChange={setAsk}
              />
            )}
          </>
        )}
        <ProblemNotice problem={problem ?? plan.problem} />
        <div className="row at-end">
          {!done && <Button onClick={onClose}>Cancel</Button>}
          <Button kind="primary" disabled={!plan.data} aria-busy={busy} onClick={done ? onClose : apply}>
            {done ? 'Done' : verb}
          </Button>
        </div>
      </div>
    </Dialog>
  )
}
