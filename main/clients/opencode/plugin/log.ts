import type { Fields } from '../../../../shared/json'
import type { Entry } from '../messages'
import type { Message, Part, ToolPart } from './opencode'

const MOST_ENTRIES = 20
const TEXT_CHARACTERS = 5000
const ARGUMENT_CHARACTERS = 500

/** Enough of a call's arguments to say what it was about. */
const inBrief = (args: Fields = {}): Fields =>
  Object.fromEntries(
    Object.entries(args).flatMap(([name, value]) =>
      typeof value === 'string' ? [[name, value.slice(0, ARGUMENT_CHARACTERS)]] : [],
    ),
  )

function wentWell({ status, metadata }: ToolPart['state']): boolean | undefined {
  if (status === 'completed') return metadata?.exit === undefined || metadata.exit === 0
  return status === 'error' ? false : undefined
}

/** The end of a conversation, kept from OpenCode's events so that a card's context costs no request. */
export class Log {
  /** The person's latest message. It names the agent and the model that they chose. */
  prompt?: Message
  readonly #entries = new Map<string, Entry>()
  /** The message that the model is writing. */
  #reply?: string

  noteMessage(message: Message): void {
    if (message.role === 'assistant') {
      if (!message.summary && !message.time.completed) this.#reply = message.id
    } else if (message.id !== this.prompt?.id && message.time.created >= (this.prompt?.time.created ?? 0)) {
      this.prompt = message
      this.#set(message.id, { type: 'prompt' })
    }
  }

  notePart(part: Part): void {
    const { id, messageID: message } = part
    if (message !== this.#reply && !this.#entries.has(id)) return
    if (part.type === 'text') this.#set(id, { type: 'text', message, text: part.text })
    if (part.type !== 'tool') return
    const { callID, tool, state } = part
    this.#set(id, {
      type: 'call',
      message,
      id: callID,
      tool,
      args: inBrief(state.input),
      ok: wentWell(state),
    })
  }

  noteWords(partId: string, words: string): void {
    const entry = this.#entries.get(partId)
    if (entry?.type === 'text') entry.text += words
  }

  entries(): Entry[] {
    return [...this.#entries.values()].map((entry) =>
      entry.type === 'text' ? { ...entry, text: entry.text.slice(-TEXT_CHARACTERS) } : entry,
    )
  }

  /** What the model wrote after its last call. */
  lastWords(): string {
    const entries = [...this.#entries.values()]
    const last = entries.slice(entries.findLastIndex(({ type }) => type !== 'text') + 1)
    return last.map((entry) => (entry.type === 'text' ? entry.text : '')).join('\n\n')
  }

  #set(id: string, entry: Entry): void {
    this.#entries.set(id, entry)
    const [oldest = id] = this.#entries.keys()
    if (this.#entries.size > MOST_ENTRIES) this.#entries.delete(oldest)
  }
}
