import { type Fields, fieldsOf, isFields, listOf, textOf } from '../../../shared/json'
import type { Step, Transcript } from '../adapter'
import { textIn } from './adapter'
import { readCall } from './readCall'

const MOST_STEPS = 100
const MOST_CHARACTERS = 100_000

type Entry = Exclude<Step, { type: 'call' }> | { type: 'call'; id: string }

/** Only these tell what a call does. Its output can be large, and is not kept. */
const CALL_FIELDS = ['toolCallId', 'name', 'title', 'kind', 'rawInput', 'content', 'locations', '_meta']

/** The end of one session, as its updates tell it. It stands in for a transcript. */
export class History implements Transcript {
  #entries: Entry[] = []
  readonly #calls = new Map<string, Fields>()
  /** The calls that updates have told of, and that have neither been asked about nor ended. */
  readonly #announced = new Set<string>()
  #firstPrompt?: string
  #title?: string

  constructor(
    readonly cwd: string,
    readonly subagent?: string,
  ) {}

  prompted(text: string | undefined): void {
    this.#firstPrompt ??= text
    this.#add({ type: 'prompt' })
  }

  /** Gives all that is known of the call that the update is about, if it is about one. */
  update(update: Fields): Fields | undefined {
    const { sessionUpdate: kind, content, toolCallId: id, status } = update
    if (kind === 'agent_message_chunk' || kind === 'agent_message')
      this.#said(update, kind === 'agent_message')
    else if (kind === 'user_message_chunk' || kind === 'user_message') this.prompted(textOf(textIn(content)))
    else if (kind === 'session_info_update') this.#title = textOf(update.title) ?? this.#title
    if (typeof id !== 'string') return undefined

    // A call that is announced is a new one, even under an id that was used before.
    if (kind === 'tool_call') this.#calls.delete(id)
    const isPart = kind === 'tool_call_content_chunk'
    const call = this.#merge(
      id,
      isPart ? { content: [...listOf(this.#calls.get(id)?.content), content] } : update,
    )
    if (status === 'completed' || status === 'failed' || status === 'cancelled') {
      this.#calls.set(id, { ...call, content: undefined })
      this.#announced.delete(id)
      this.#add({ type: 'result', id, ok: status === 'completed' })
    } else this.#announced.add(id)
    return call
  }

  /** The call of a permission request, which may repeat only a part of what the updates told. */
  asked(told: Fields): Fields {
    const id = textOf(told.toolCallId)
    if (id === undefined) return told
    // What an earlier request or call had under this id must not be what a rule allows now.
    if (!this.#announced.delete(id)) this.#calls.delete(id)
    const kind = this.#calls.get(id)?.kind
    if (told.kind !== 'other' || kind === undefined || kind === 'other') return this.#merge(id, told)
    // Such as whether a command may leave the project. It is still that command.
    return { ...this.#merge(id, { ...told, kind }), asksMore: true }
  }

  /** What the agent wrote after its last call. */
  lastMessage(): string | undefined {
    const start = this.#entries.findLastIndex(({ type }) => type !== 'text') + 1
    const texts = this.#entries
      .slice(start)
      .flatMap((entry) => (entry.type === 'text' ? entry.text.trim() : []))
    return textOf(texts.join('\n\n'))
  }

  *stepsFromEnd(): Iterable<Step> {
    for (const entry of this.#entries.toReversed())
      yield entry.type === 'call'
        ? { ...readCall(this.#calls.get(entry.id) ?? {}, this.cwd), ...entry }
        : entry
  }

  firstPrompt(): string | undefined {
    return this.#firstPrompt
  }

  title(): string | undefined {
    return this.#title
  }

  #merge(id: string, told: Fields): Fields {
    const before = this.#calls.get(id)
    const news = CALL_FIELDS.filter((name) => told[name] != null).map((name) => [name, told[name]])
    const call: Fields = { ...before, ...Object.fromEntries(news) }
    if (isFields(told.rawInput)) call.rawInput = { ...fieldsOf(before?.rawInput), ...told.rawInput }
    this.#calls.set(id, call)
    if (!before) this.#add({ type: 'call', id })
    return call
  }

  #said({ content, messageId }: Fields, isWhole: boolean): void {
    if (content === undefined) return
    const message = textOf(messageId)
    const last = this.#entries.at(-1)
    if (last?.type !== 'text' || last.message !== message)
      this.#add({ type: 'text', text: textIn(content), message })
    else last.text = isWhole ? textIn(content) : (last.text + textIn(content)).slice(-MOST_CHARACTERS)
  }

  #add(entry: Entry): void {
    this.#entries.push(entry)
    const dropped = this.#entries.length > MOST_STEPS ? this.#entries.shift() : undefined
    if (
      dropped?.type === 'call' &&
      !this.#entries.some((each) => each.type === 'call' && each.id === dropped.id)
    )
      this.#calls.delete(dropped.id)
  }
}
