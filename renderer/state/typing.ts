/**
 * Tells shortcuts from words. A person may type a sentence while no text box has focus, and the `a` of
 * "add a test" must not approve. A shortcut acts at once, and is taken back if its run of keys becomes words.
 */

/** Keys this far apart are separate presses. It is longer than the gap of someone who hunts for each key. */
export const PAUSE_MS = 1500
/** Someone in the middle of a sentence may stop to think. */
const PAUSE_IN_WORDS_MS = 4000
/** A key that decides does nothing this soon after another, since that is the pace of a word. */
const TOO_SOON_MS = 400
/** However long a run goes on, a decision in it is in doubt only for the time of a slowly typed word. */
const LONGEST_DOUBT_MS = 4 * PAUSE_MS

/** Every character that is a shortcut on some screen. */
const SHORTCUT = /^[acdhjklmnrstvwz\d/?[\]]$/
const DECIDES = /^[ad]$/
/** "ja" and "ta" are whole words, so no later letter would take their yes back. */
const SHORT_WORD = /^[b-z]a$/

/** The shortcuts that make sense straight after these. Any other pair, such as "ad" or "th", begins a word. */
const MAY_FOLLOW: Record<string, RegExp> = {
  a: /^[ajkz\d]$/,
  c: /^c$/,
  d: /^[djkz\d]$/,
  h: /^[jk]$/,
  l: /^$/,
  n: /^[nr\d]$/,
  s: /^[sadjkw\d]$/,
  t: /^[tadjk\d]$/,
  v: /^v$/,
  w: /^[wcv]$/,
  ' ': /^[jkz]$/,
  Enter: /^[jkz]$/,
}

export interface Press {
  /** A character in lower case, or a name such as `Enter`. */
  key: string
  /** What it would put in a text box. Undefined for a key such as Tab, and for one pressed with Ctrl. */
  text?: string
  at: number
  /** `answer` is a button that answers a card, which Space and Enter would press. */
  focus: 'textBox' | 'answer' | 'page'
  hasShortcuts: boolean
  /** No earlier key of this run had anything to do, like a `j` with no next card. */
  followsIdleKeys?: boolean
}

/** The keys that were pressed without a pause. */
export interface Run {
  isWords: boolean
  /** What they spell, until they turn out to be words. */
  text: string
  last?: Pick<Press, 'key' | 'at'>
}

export const NO_RUN: Run = { isWords: false, text: '' }

export interface Step {
  run: Run
  /**
   * `act`: the key does what it usually does. `ignore`: it does nothing. `write`: it is a part of words.
   * `ask`: it could be either, so it acts only if it is pressed again.
   */
  does: 'act' | 'ignore' | 'write' | 'ask'
  /** The words that no text box has yet. */
  words?: string
}

/** The run that a key pressed at this time belongs to. */
export function runAt(run: Run, at: number): Run {
  const pause = run.isWords ? PAUSE_IN_WORDS_MS : PAUSE_MS
  return run.last && at - run.last.at < pause ? run : NO_RUN
}

export function step(before: Run, press: Press): Step {
  const { key, text, at, focus } = press
  const run = runAt(before, at)
  const last = { key, at }
  const end: Step = { run: NO_RUN, does: 'act' }
  if (text === undefined) return end

  const inWords = { isWords: true, text: '', last }
  // The box may go away in the middle of the sentence, and the rest is still words.
  if (focus === 'textBox') return key === 'Enter' ? end : { run: inWords, does: 'act' }

  const words = key === 'Backspace' ? run.text.slice(0, -1) : run.text + text
  const write: Step = { run: inWords, does: 'write', words }
  const goOn = { isWords: false, text: words, last }
  if (run.isWords) return write
  if (key === 'Backspace') return run.last ? write : end

  if (key === 'Enter' || key === ' ') {
    if (focus === 'answer') return !run.last || run.last.key === key ? { run: goOn, does: 'act' } : write
    return key === 'Enter' || !run.last ? end : write
  }

  const spelt = `${run.last?.key ?? ''}${key}`
  const shortcuts = MAY_FOLLOW[run.last?.key ?? ''] ?? SHORTCUT
  if (!press.hasShortcuts || !shortcuts.test(key)) return write
  // Nobody presses a key that does nothing in order to approve, so after one it is surely a word.
  if (SHORT_WORD.test(spelt)) return press.followsIdleKeys ? write : { run: goOn, does: 'ask' }
  const isTooSoon = DECIDES.test(key) && run.last !== undefined && at - run.last.at < TOO_SOON_MS
  return { run: goOn, does: isTooSoon ? 'ignore' : 'act' }
}

/** Until when a decision made at this time could still turn out to be a part of a word. */
export function doubtEndsAt({ isWords, last }: Run, decidedAt: number): number {
  return last && !isWords ? Math.min(last.at + PAUSE_MS, decidedAt + LONGEST_DOUBT_MS) : decidedAt
}
