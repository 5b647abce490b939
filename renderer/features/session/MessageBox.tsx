import { ArrowUp } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId } from 'react'
import { beginsWithMention, mentionedAgent, usualRecipient } from '../../../shared/agents'
import type { AgentRow } from '../../../shared/contract/agents'
import { withMarks } from '../../../shared/text'
import { useAgentsBySession } from '../../state/agents'
import { messageDraft } from '../../state/drafts'
import { useInbox } from '../../state/inbox'
import { isComposing, isSendKey, useKeys } from '../../state/keys'
import { useStored } from '../../state/stored'
import { useAction } from '../../state/useAction'
import { useIsPhone } from '../../state/useMedia'
import { call, newNonce } from '../../transport'
import { GrowingBox, IconButton, ProblemNotice } from '../../ui'

const MOST_SUGGESTED = 8

interface MessageBoxProps {
  session: string
  /** An agent's name, for a box that the person opened to write to it. */
  to?: string
  onSent?: () => void
}

function whenItReads({ state, wakes, client }: AgentRow): string | undefined {
  if (state === 'gone') return 'It is gone, so a message waits until it is resumed.'
  if (state === 'finished' && !wakes)
    return `It cannot be woken, so a message waits ${client ? 'for your next prompt' : 'until it looks'}.`
  return undefined
}

export function MessageBox({ session, to, onSent }: MessageBoxProps): ReactNode {
  const agents = useAgentsBySession().get(session) ?? []
  const usual = useInbox(({ sessions }) => to ?? usualRecipient(sessions.get(session)?.agents ?? [])?.name)
  const saved = messageDraft(session, to)
  const { text, nonce } = useStored(saved)
  const isLive = useInbox((inbox) => inbox.connection === 'live')
  const isPhone = useIsPhone()
  const { run, problem } = useAction()
  const boxId = useId()
  const canSend = isLive && text.trim() !== ''
  const begun = /^@(\S*)$/.exec(text)?.[1]?.toLowerCase()
  const fits = (called: string): boolean => begun !== undefined && called.toLowerCase().startsWith(begun)
  const suggested = agents.filter(({ name, label }) => fits(name) || fits(label))
  const recipient = beginsWithMention(text)
    ? mentionedAgent(text, agents)
    : agents.find(({ name }) => name === usual)
  const delay = recipient && whenItReads(recipient)

  const focusBox = (): void => document.getElementById(boxId)?.focus()
  useKeys({ m: focusBox })
  useEffect(() => {
    if (to) focusBox()
  }, [to])

  function write(words: string): void {
    saved.set(words ? { text: words, nonce: newNonce() } : undefined)
  }

  function address(name: string): void {
    write(`@${name} `)
    focusBox()
  }

  async function send(): Promise<void> {
    if (!canSend) return
    await call('message', { session, text, to: usual, nonce })
    // What the person typed while it was on its way is the start of the next message.
    const since = saved.get().text
    if (since.startsWith(text)) write(since.slice(text.length).trimStart())
    if (!saved.get().text) onSent?.()
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (isComposing(event.nativeEvent)) return
    // A phone's keyboard has no Shift+Enter, so there Enter starts a new line.
    const sends = isSendKey(event.nativeEvent) || (event.key === 'Enter' && !event.shiftKey && !isPhone)
    if (suggested[0] && (sends || (event.key === 'Tab' && !event.shiftKey))) address(suggested[0].name)
    else if (sends) void run(send)
    else if (event.key === 'Escape') event.currentTarget.blur()
    else return
    event.preventDefault()
  }

  return (
    <>
      <ProblemNotice problem={problem} />
      {suggested.length > 0 && (
        <div className="row wrap">
          {suggested.slice(0, MOST_SUGGESTED).map(({ name, label }) => (
            <button key={name} type="button" className="chip" onClick={() => address(name)}>
              <span className="one-line">@{withMarks(label)}</span>
            </button>
          ))}
        </div>
      )}
      {recipient && (text || delay) && (
        <p className="dim small">
          To {withMarks(recipient.label)}
          {delay && ` · ${delay}`}
        </p>
      )}
      <div className="message-box">
        <GrowingBox
          id={boxId}
          label={`Message ${(to && recipient?.label) || session}`}
          placeholder={`Message to ${withMarks(recipient?.label ?? session)}…`}
          value={text}
          onChange={({ target }) => write(target.value)}
          onKeyDown={onKeyDown}
        />
        {text && (
          <IconButton
            icon={ArrowUp}
            kind="primary"
            label="Send message"
            disabled={!canSend}
            onClick={() => run(send)}
          />
        )}
      </div>
    </>
  )
}
