import { type ReactNode, useMemo, useState } from 'react'
import type { Action } from '../../../shared/contract/card'
import type { WithEvidence } from '../../../shared/evidence'
import { withMarks } from '../../../shared/text'
import type { ToolCall } from '../../../shared/toolCall'
import { actionView, asEdited, askedView } from '../../../shared/views/registry'
import type { View } from '../../../shared/views/view'
import type { InputEdit } from '../../state/inputEdit'
import { useLoaded } from '../../state/useLoaded'
import { call as callHost } from '../../transport'
import { Badge, Button } from '../../ui'
import { Blocks } from './Blocks'
import { InputEditor } from './InputEditor'

interface ActionViewProps {
  action: Action
  /** With its evidence, a write over a file shows as a diff. */
  card?: WithEvidence
  call: ToolCall | undefined
  sessionFolder?: string
  /** The input as the person changed it. */
  edited?: unknown
  unfinished?: InputEdit['unfinished']
  /** Without it the view is read-only. */
  onEdit?(edit: InputEdit): void
}

/** A card names its Session, so a folder is news only if it is another one. */
function withoutFolder(view: View, known: string | undefined): View {
  return view.flatMap((block): View => {
    if (block.kind !== 'place') return [block]
    const fields = block.fields.filter(({ name, value }) => name !== 'Folder' || value !== known)
    return fields.length > 0 ? [{ ...block, fields }] : []
  })
}

/** Exactly what a yes would let run. Give it a `key` for each card, as it holds what is half typed. */
export function ActionView({
  action,
  card,
  call,
  sessionFolder,
  edited,
  unfinished,
  onEdit,
}: ActionViewProps): ReactNode {
  const [editing, setEditing] = useState(unfinished !== undefined)
  const input = edited === undefined ? action.input : edited
  // The host reads an edit. Until it has, or if it cannot, the edited fields show as plain rows.
  const { data, problem } = useLoaded(edited, async () =>
    edited === undefined
      ? undefined
      : { input, ...(await callHost('readCall', { tool: action.tool, input })) },
  )
  const whole = useMemo(() => {
    if (edited === undefined) return actionView(action, call, card)
    return data && !problem
      ? actionView(asEdited(action, data.input), data.call)
      : actionView(asEdited(action, edited), undefined)
  }, [action, card, call, edited, data, problem])
  const view = useMemo(() => withoutFolder(whole, sessionFolder), [whole, sessionFolder])
  const canEdit = action.editable && onEdit !== undefined

  function change(next: InputEdit): void {
    const isAsAsked = JSON.stringify(next.input) === JSON.stringify(action.input)
    onEdit?.({ input: isAsAsked ? undefined : next.input, unfinished: next.unfinished })
  }

  function discard(): void {
    setEditing(false)
    change({ input: action.input })
  }

  return (
    <section className="stack" aria-label="What will run">
      <div className="row">
        <h3 className="mono">{withMarks(action.tool)}</h3>
        {edited !== undefined && <Badge tone="info">Edited</Badge>}
        <span className="grow" />
        {canEdit && (editing || edited !== undefined) && (
          <Button kind="link" onClick={discard}>
            Discard edit
          </Button>
        )}
        {canEdit && !editing && (
          <Button kind="link" onClick={() => setEditing(true)}>
            Edit before approving
          </Button>
        )}
      </div>
      {canEdit && editing && (
        <div className="stack view-editing shaded">
          <InputEditor input={input} unfinished={unfinished} onChange={change} />
          <p className="dim small">The rules check your edit again, and the agent is told what ran.</p>
        </div>
      )}
      <Blocks view={view} />
      {edited !== undefined && !onEdit && (
        <section className="stack" aria-label="As it was asked">
          <p className="dim small">As it was asked</p>
          <Blocks view={askedView(action, call)} />
        </section>
      )}
      {action.rule && (
        <p className="dim small">
          Asked because of <code>{withMarks(action.rule)}</code>
        </p>
      )}
    </section>
  )
}
