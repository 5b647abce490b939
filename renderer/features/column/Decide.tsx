import type { KeyboardEvent, ReactNode } from 'react'
import { notListening, promptPlace } from '../../../shared/approvalStatus'
import { isYesOrNo, needsTwoPeople, originOf, replyWaits } from '../../../shared/cardKinds'
import { withMarks } from '../../../shared/text'
import { hasEdit } from '../../state/inputEdit'
import { hasDialog, isSendKey, useIsKeyDoubted } from '../../state/keys'
import { openCard } from '../../state/navigation'
import { useAction } from '../../state/useAction'
import { call } from '../../transport'
import { Button, Markdown, Notice, ProblemNotice } from '../../ui'
import { Grants } from '../rules/Grants'
import { isDetailReviewed } from '../summary/isDetailReviewed'
import { References } from '../summary/References'
import { MentionInReply, ReviewerFoot } from '../team/ToDiscussion'
import { ActionView } from '../views/ActionView'
import { AgentContext } from './AgentContext'
import { CardHead, Tidied } from './CardHead'
import { UnsentComments } from './Comments'
import { EvidenceLine } from './EvidenceLine'
import { IdenticalAsks } from './IdenticalAsks'
import { MoreBelow } from './MoreBelow'
import { Offers } from './Offers'
import { Questions } from './Questions'
import { Reply } from './Reply'
import { Secret } from './Secret'
import { Settled } from './Settled'
import { OnlyInTerminal, ReplyWaits } from './Stop'
import { offersOf, sendButtonsOf } from './sendButtons'
import { Updates } from './Updates'
import { type DecideProps, type PartProps, useDeciding } from './useDeciding'
import './decide.css'

/** One card, whole, with the means to answer it. */
export function Decide(props: DecideProps): ReactNode {
  const { view } = props
  const deciding = useDeciding(props)
  const parts = { view, deciding }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSendKey(event.nativeEvent) || hasDialog()) return
    event.preventDefault()
    const { send, approve } = sendButtonsOf(view.approval, deciding.draft)
    const isInEditor = hasEdit(deciding.draft) && (event.target as Element).matches('.view-editor')
    deciding.submit(send.answer ?? (isInEditor ? approve?.answer : undefined), 'sendKeys')
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the send keys from the fields inside
    <div className="decide fill" onKeyDown={onKeyDown}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long card has to scroll by keyboard */}
      <div key={view.row.version} className="decide-body fill" tabIndex={0}>
        <Body {...parts} isBesideReview={props.isBesideReview} />
      </div>
      <div className="decide-foot one-column">
        {view.row.status === 'waiting' ? <Answering {...parts} /> : <Settled {...parts} />}
      </div>
    </div>
  )
}

function Body({ isBesideReview, ...parts }: PartProps & Pick<DecideProps, 'isBesideReview'>): ReactNode {
  const { view, deciding } = parts
  const card = view.approval
  const { id, asSent, detail, questions, status } = card
  const { draft, edit, hasKeys } = deciding
  const { run, problem } = useAction()
  const showsDetail = detail !== card.title && !(isBesideReview && isDetailReviewed(card))
  const isOpen = status === 'waiting' && deciding.mayDecide
  return (
    <>
      <CardHead view={view} />
      {asSent && <Tidied asSent={asSent} />}
      <Updates view={view} isBesideReview={isBesideReview} />
      <AgentContext origin={originOf(card)} label={view.row.agentLabel}>
        {card.kind === 'action' && (
          <ActionView
            key={status}
            action={card.action}
            card={card}
            call={view.call}
            sessionFolder={view.sessionFolder}
            edited={card.answer?.input ?? (isOpen ? draft.input : undefined)}
            onEdit={isOpen && !card.twoPeople ? (change) => edit({ ...draft, ...change }) : undefined}
            unfinished={isOpen ? draft.unfinished : undefined}
          />
        )}
        {!isBesideReview && <EvidenceLine card={card} />}
        {detail && showsDetail && <Detail {...parts} />}
        {questions.length > 0 && card.kind !== 'errorStop' && <Questions {...parts} />}
        {isOpen && offersOf(card).length > 0 && <Offers {...parts} />}
      </AgentContext>
      <UnsentComments view={view} isFolded={isBesideReview} />
      {hasKeys && <MoreBelow {...parts} hasPageKeys={!isBesideReview} />}
      <Grants {...parts} />
      <div className="row wrap">
        <References view={view} />
        {isOpen && originOf(card)?.releasable && !needsTwoPeople(card) && (
          <Button kind="link" onClick={() => run(() => call('release', { id }))}>
            Answer in {promptPlace(originOf(card))}
          </Button>
        )}
        {isOpen && view.row.stop && (
          <Button kind="link" onClick={() => run(() => call('clear', { id }))}>
            Close without answering
          </Button>
        )}
        {!isBesideReview && (
          <Button kind="link" className="read-summary" onClick={() => openCard(id, 'summary')}>
            Read the Summary
          </Button>
        )}
      </div>
      <ProblemNotice problem={problem} />
    </>
  )
}

/** A revised plan opens on what changed, with the whole of it folded below. */
function Detail({ view: { approval, lastRead } }: PartProps): ReactNode {
  const whole = <Markdown text={approval.detail} withSource />
  if (approval.kind !== 'plan' || !lastRead || lastRead.card.detail === approval.detail) return whole
  return (
    <details className="whole-plan" open={approval.status !== 'waiting'}>
      <summary className="dim">The whole plan</summary>
      {whole}
    </details>
  )
}

/** Warns, before anything is typed, when an answer will not be read at once. */
function WhenItIsRead({ view: { row, approval } }: PartProps): ReactNode {
  if (row.listening || approval.kind === 'terminalStop') return null
  return replyWaits(approval) ? <ReplyWaits id={row.id} /> : <Notice>{withMarks(notListening(row))}</Notice>
}

function Answering(parts: PartProps): ReactNode {
  const { view, deciding } = parts
  const { row, approval } = view
  const { hasUnreadUpdate, markUpdateRead, problem, guard } = deciding
  const asksAgain = useIsKeyDoubted() && deciding.hasKeys && deciding.mayDecide && isYesOrNo(approval)
  const haveRead = (
    <Button aria-disabled={!guard.isArmed} onClick={(click) => guard.allows(click) && markUpdateRead()}>
      I have read it
    </Button>
  )
  return (
    <>
      <div className="decide-notices stack" aria-live="polite">
        {hasUnreadUpdate && (
          <Notice tone="wait" action={haveRead}>
            This card changed after you began. Your draft is kept.
          </Notice>
        )}
        {needsTwoPeople(approval) && (
          <Notice tone="info">
            {row.statusLine ?? 'Two different people must approve. One denial ends it.'}
          </Notice>
        )}
        {deciding.mayDecide && <WhenItIsRead {...parts} />}
        {deciding.mayDecide && <MentionInReply {...parts} />}
        {asksAgain && <Notice tone="wait">That could be a word. To approve, press A again.</Notice>}
        <ProblemNotice problem={problem} />
      </div>
      {!deciding.mayDecide ? (
        <ReviewerFoot {...parts} />
      ) : approval.kind === 'terminalStop' ? (
        <OnlyInTerminal row={row} />
      ) : approval.kind === 'secret' ? (
        <Secret key={row.version} toFile={approval.toFile} deciding={deciding} />
      ) : (
        <>
          {deciding.hasKeys && <IdenticalAsks {...parts} />}
          <Reply {...parts} />
        </>
      )}
    </>
  )
}
