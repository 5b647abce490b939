import type { Approval } from './contract/approval'
import type { Origin, PublicCard, Stop, Ui } from './contract/card'

/** The fields that every kind of card has. */
type Wording = Omit<
  PublicCard,
  'ui' | 'toFile' | 'action' | 'bridge' | 'stop' | 'replyWaits' | 'origin' | 'offers' | 'twoPeople'
>

type With<Needed extends keyof PublicCard, Optional extends keyof PublicCard = never> = Required<
  Pick<PublicCard, Needed>
> &
  Pick<PublicCard, Optional>

/**
 * One version of a card. `plan` and `clientQuestion` are copies of a dialog that a client shows itself.
 * Sayso makes a stop when an agent stands still. A `choiceStop` is a question that has options.
 */
export type Card = Wording &
  (
    | { kind: 'options' | 'ask' | 'approve' | 'info' }
    | ({ kind: 'secret' } & With<'toFile'>)
    | ({ kind: 'action' } & With<'action', 'origin' | 'offers' | 'twoPeople'>)
    | ({ kind: 'plan' | 'clientQuestion' } & With<'origin', 'offers'>)
    | ({ kind: 'questionStop' | 'choiceStop' | 'errorStop' | 'terminalStop' } & With<
        never,
        'origin' | 'replyWaits'
      >)
  )

export type CardKind = Card['kind']

/** An approval as it is shown: its public JSON, read with `withKind`. */
export type ShownCard = Omit<Approval, keyof PublicCard> & Card

/** What public JSON says of the kind: a card, or its row, which has `tool` for its action. */
type KindFields = Pick<PublicCard, 'ui' | 'bridge' | 'stop' | 'action'> & { tool?: string }

interface Traits {
  /** How the public JSON names the kind. */
  ui: Ui
  bridge?: PublicCard['bridge']
  stop?: Stop
  /** What the person answers with, besides words. */
  controls: 'approveOrDeny' | 'options' | 'secretBox' | 'terminal' | 'none'
  /** What typed words are: a yes or no when they are plain and otherwise a reply, always a reply, a secret, or refused. */
  words: 'mayDecide' | 'reply' | 'secret' | 'refused'
  /** The agent may put up a new version. Otherwise the card stands for one exact call or wait, and a reply ends it. */
  updatable: boolean
  /** A question may be answered in the person's own words, in place of an option. */
  takesOwnOption?: true
  /** Its Session shows it whole at the end of the chat, and not in the dock. */
  pinned?: true
}

/** All that differs by the kind of card. */
const CARD_KINDS: Record<CardKind, Traits> = {
  options: { ui: 'options', controls: 'options', words: 'reply', updatable: true },
  ask: { ui: 'ask', controls: 'none', words: 'reply', updatable: true },
  approve: { ui: 'approve', controls: 'approveOrDeny', words: 'mayDecide', updatable: true },
  info: { ui: 'info', controls: 'none', words: 'reply', updatable: true },
  secret: { ui: 'secret', controls: 'secretBox', words: 'secret', updatable: true },
  action: { ui: 'approve', controls: 'approveOrDeny', words: 'mayDecide', updatable: false },
  plan: {
    ui: 'approve',
    bridge: 'plan',
    controls: 'approveOrDeny',
    words: 'mayDecide',
    updatable: false,
    pinned: true,
  },
  clientQuestion: {
    ui: 'options',
    bridge: 'question',
    controls: 'options',
    words: 'reply',
    updatable: false,
    takesOwnOption: true,
    pinned: true,
  },
  questionStop: { ui: 'ask', stop: 'question', controls: 'none', words: 'reply', updatable: false },
  choiceStop: { ui: 'options', stop: 'question', controls: 'options', words: 'reply', updatable: false },
  errorStop: { ui: 'options', stop: 'error', controls: 'options', words: 'reply', updatable: false },
  terminalStop: { ui: 'ask', stop: 'terminal', controls: 'terminal', words: 'refused', updatable: false },
}

export function traitsOf(card: { kind: CardKind } | KindFields): Traits {
  return CARD_KINDS['kind' in card ? card.kind : kindOf(card)]
}

export const isYesOrNo = (card: { kind: CardKind } | KindFields): boolean =>
  traitsOf(card).controls === 'approveOrDeny'

export const stopOf = (card: { kind: CardKind } | KindFields): Stop | undefined => traitsOf(card).stop

/** Whether a reply reaches the agent only with the person's next prompt in its terminal. */
export const replyWaits = (card: Card): boolean => 'replyWaits' in card && card.replyWaits === true

export const originOf = (card: Card): Origin | undefined => ('origin' in card ? card.origin : undefined)

export const needsTwoPeople = (card: Card): boolean => card.kind === 'action' && card.twoPeople === true

/** The one place that tells the kind from public JSON. */
export function kindOf(json: KindFields): CardKind {
  if (json.action || json.tool !== undefined) return 'action'
  if (json.stop === 'question' && json.ui === 'options') return 'choiceStop'
  if (json.stop) return `${json.stop}Stop`
  return json.bridge ? (json.bridge === 'plan' ? 'plan' : 'clientQuestion') : json.ui
}

/** Reads a card, or an approval, from its public JSON. */
export function withKind<Json extends PublicCard>(json: Json): Omit<Json, keyof PublicCard> & Card {
  return { ...json, kind: kindOf(json) } as Omit<Json, keyof PublicCard> & Card
}

export function toPublicCard({ kind, ...fields }: Card): PublicCard {
  const { ui, bridge, stop } = CARD_KINDS[kind]
  return { ui, ...fields, ...(bridge && { bridge }), ...(stop && { stop }) }
}
