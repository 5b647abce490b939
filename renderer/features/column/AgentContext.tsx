import { Check, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { saidHeading } from '../../../shared/agentContext'
import { originOf } from '../../../shared/cardKinds'
import type { Origin, RecentCall } from '../../../shared/contract/card'
import { counted, keepEnd, withMarks } from '../../../shared/text'
import { useCardView } from '../../state/cardViews'
import { Inline, Markdown, Marked } from '../../ui'
import { dotted } from '../dock/CardRef'
import './agentContext.css'

const BRIEF_CHARACTERS = 160

interface AgentContextProps {
  origin?: Origin
  /** What the card's head calls the agent. That is often its whole task. */
  label?: string
  children?: ReactNode
}

/** Puts a card's action, its `children`, where the terminal has it: after what the agent said, before what led to it. */
export function AgentContext({ origin, label, children }: AgentContextProps): ReactNode {
  return (
    <>
      {origin && <Said origin={origin} />}
      {children}
      {origin && <Background origin={origin} label={label} />}
    </>
  )
}

/** The end of what the agent said, which is what leads to the card, for where there is room for a line or two. */
export function SaidBriefly({ id, who }: { id: string; who?: string }): ReactNode {
  const { data: view } = useCardView(id)
  const origin = view && originOf(view.approval)
  if (!origin?.said) return null
  return (
    <span className="agent-said">
      <span className="dim">{who ? `${who} said` : withMarks(saidHeading(origin) ?? '')}:</span>{' '}
      <Inline text={keepEnd(origin.said, BRIEF_CHARACTERS)} />
    </span>
  )
}

function Said({ origin }: { origin: Origin }): ReactNode {
  const heading = withMarks(saidHeading(origin) ?? '')
  if (!origin.said) return heading && <p className="dim">{heading}</p>
  return (
    <figure className="agent-said">
      <figcaption className="dim">{heading}</figcaption>
      <Markdown text={origin.said} />
    </figure>
  )
}

function Background({ origin, label }: { origin: Origin; label?: string }): ReactNode {
  const { recent = [] } = origin
  const [task, prompt] = [origin.task, origin.prompt].map((text) => (text === label ? undefined : text))
  const asked = task ?? prompt
  if (!asked && recent.length === 0) return null
  const failures = recent.filter(({ ok }) => !ok).length
  const calls = failures > 0 ? `${counted(failures, 'call')} failed` : counted(recent.length, 'call')
  return (
    <details className="agent-background">
      <summary className="dim one-line">
        {dotted(
          recent.length > 0 && `${calls} before this`,
          asked && `${task ? 'Task' : 'You had asked'}: ${withMarks(asked)}`,
        )}
      </summary>
      <dl>
        {task && <Fact name="Its task" text={task} />}
        {prompt && prompt !== task && <Fact name="You had asked" text={prompt} />}
        {recent.length > 0 && <dt className="dim">Before this</dt>}
        {recent.map((call, at) => (
          <Call key={at} {...call} />
        ))}
      </dl>
    </details>
  )
}

function Fact({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <>
      <dt className="dim">{name}</dt>
      <dd>
        <Marked as="p" className="as-typed" text={text} />
      </dd>
    </>
  )
}

function Call({ tool, text, ok }: RecentCall): ReactNode {
  return (
    <dd className="recent-call" data-ok={ok}>
      {ok ? <Check aria-hidden /> : <X aria-hidden />}
      <span>
        {withMarks(tool)} <code>{withMarks(text)}</code> {!ok && <span className="dim">failed</span>}
      </span>
    </dd>
  )
}
