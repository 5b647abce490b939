import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react'
import { placeOf } from '../../../shared/comments'
import type { Comment } from '../../../shared/contract/comments'
import { counted, withMarks } from '../../../shared/text'
import type { CardView } from '../../state/cardViews'
import { closeComment, editComment, openComment, removeComment, useOpenComment } from '../../state/comments'
import { cardDraft, writtenComments } from '../../state/drafts'
import { isComposing, isSendKey, SEND_KEYS } from '../../state/keys'
import { useHasRole } from '../../state/role'
import { useStored } from '../../state/stored'
import { Button, GrowingBox, Marked } from '../../ui'
import { offerUndo } from '../shell/UndoToast'
import './comments.css'

interface UnsentProps {
  card: Pick<CardView['approval'], 'id' | 'version' | 'status'>
  id: string
  isInList?: boolean
  showsQuote?: boolean
}

export function Quote({ comment: { quote } }: { comment: Comment }): ReactNode {
  return <Marked as="blockquote" className="two-lines dim" text={quote?.trim()} />
}

/** One comment of the draft, to read, edit or remove. */
export function UnsentComment({ card, id, isInList, showsQuote = isInList }: UnsentProps): ReactNode {
  const comment = useStored(cardDraft(card.id)).comments?.find((each) => each.id === id)
  const isOpen = useOpenComment((open) => open.id === id && open.isInList === isInList)
  const mayDecide = useHasRole('member')
  const box = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!isOpen) return
    box.current?.querySelector('textarea')?.focus()
    box.current?.scrollIntoView({ block: 'nearest' })
  }, [isOpen])
  if (!comment || !(isOpen || comment.text.trim())) return null

  const remove = (): void => {
    const putBack = removeComment(card, id)
    const what = comment.text.trim()
    if (what) offerUndo({ verb: 'Removed', what, undoLabel: 'Undo', undo: async () => putBack() })
  }

  function close({ isKept }: { isKept: boolean }): void {
    const { from } = useOpenComment.getState()
    const near = (isKept ? box.current : box.current?.parentElement)?.closest<HTMLElement>('[tabindex]')
    const next = isOpen && from?.isConnected ? from : near
    next?.focus({ preventScroll: true })
    if (!isKept) remove()
    if (isOpen) closeComment(card)
  }
  const finish = (): void => close({ isKept: comment.text.trim() !== '' })

  /** These keys end the comment here. Anywhere else they would send the answer, or close the card. */
  function onKeyDown(event: KeyboardEvent): void {
    const { nativeEvent: press } = event
    if (!isOpen || !(isSendKey(press) || (press.key === 'Escape' && !isComposing(press)))) return
    event.preventDefault()
    event.stopPropagation()
    finish()
  }

  const isWaiting = card.status === 'waiting'
  const state = isWaiting ? 'Your comment · not sent yet' : 'Your comment, which was not sent'
  const place = withMarks(placeOf(comment))
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the box inside
    <div ref={box} className="comment" tabIndex={-1} onKeyDown={onKeyDown}>
      <div className="row">
        <span className="grow dim small" title={place}>
          {isInList ? place.replace(/.*[/\\]/, '') || 'Your comment' : state}
        </span>
        {isWaiting && !isOpen && (
          <Button kind="link" onClick={() => openComment(card, { id, isInList })}>
            Edit
          </Button>
        )}
        {/* The second click of a double click would land on the comment that moves up. */}
        <Button kind="link" onClick={({ detail }) => detail < 2 && close({ isKept: false })}>
          Remove
        </Button>
      </div>
      {showsQuote && <Quote comment={comment} />}
      {isOpen ? (
        <>
          <GrowingBox
            label={place ? `Comment on ${place}` : 'Comment'}
            placeholder={
              mayDecide ? 'It goes out with your answer' : 'For your teammates. Post it from Decide'
            }
            value={comment.text}
            onChange={({ target }) => editComment(card, id, { text: target.value })}
          />
          <Button className="send-button comment-done" onClick={finish}>
            Done
            <kbd className="desk-only" aria-hidden>
              {SEND_KEYS}
            </kbd>
          </Button>
        </>
      ) : (
        <Marked as="p" className="as-typed" text={comment.text} />
      )}
    </div>
  )
}

/**
 * Every comment of the draft, wherever the card can be answered: also those whose passage has since gone.
 * Beside the review, which has them in their places, the list starts folded.
 */
export function UnsentComments({
  view: { approval },
  isFolded,
}: {
  view: CardView
  isFolded?: boolean
}): ReactNode {
  const draft = useStored(cardDraft(approval.id))
  const isEditedHere = useOpenComment(({ isInList }) => isInList)
  const { length } = writtenComments(draft)
  if (length === 0 && !(isEditedHere && draft.comments?.length)) return null
  const state = approval.status === 'waiting' ? 'not sent yet' : 'never sent'
  return (
    <section aria-label="Your comments">
      <details open={!isFolded}>
        <summary className="dim">
          {counted(length, 'comment')} · {state}
        </summary>
        <div className="comment-list">
          {draft.comments?.map(({ id }) => (
            <UnsentComment key={id} card={approval} id={id} isInList />
          ))}
        </div>
      </details>
    </section>
  )
}
