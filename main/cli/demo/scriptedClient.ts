import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { type Fields, fieldsOf, textOf } from '../../../shared/json'
import { clientNamed } from '../../clients/clientNamed'
import { builtFile } from '../../platform/installation'
import type { Conversation, Dialect, Moment, Step } from './dialects'

export interface Heard {
  isAllowed: boolean
  /** The input as the person edited it. */
  input?: Fields
  /** What the client would pass on to its model. */
  told?: string
}

/** Stands in for a client: it keeps a transcript and runs the real hook, so that Sayso learns all that it would. */
export class ScriptedClient {
  readonly #conversation: Conversation

  constructor(
    private readonly name: string,
    private readonly dialect: Dialect,
  ) {
    const cwd = process.cwd()
    this.#conversation = { id: randomUUID(), cwd, transcript: join(cwd, `../${name}.jsonl`) }
  }

  async begin(prompt: string): Promise<void> {
    this.#write({ type: 'prompt', text: prompt })
    await this.#hook({ type: 'prompted', text: prompt })
  }

  say(words: string): void {
    this.#write({ type: 'said', text: words })
  }

  /** Asks to run a command, which a rule or the person answers. The demo only pretends to run it. */
  run(command: string, { fails = false } = {}): Promise<Heard> {
    return this.ask(this.dialect.shellTool, { command }, { fails })
  }

  async ask(tool: string, input: Fields, { fails = false } = {}): Promise<Heard> {
    const call = { id: randomUUID(), tool, input }
    this.#write({ type: 'call', call })
    const heard = await this.#hook({ type: 'permission', call })
    this.#write({ type: 'result', id: call.id, ok: heard.isAllowed && !fails })
    return heard
  }

  /** Reports a command that needed no permission, and resolves to any words that waited for the agent. */
  async ran(command: string): Promise<string | undefined> {
    const call = { id: randomUUID(), tool: this.dialect.shellTool, input: { command } }
    return (await this.#hook({ type: 'ran', call })).told
  }

  /** Ends its turn, and resolves to the words that start the next. Some clients only their terminal can wake. */
  async endTurn(message: string): Promise<string> {
    const moment = { type: 'stopped', text: message } as const
    const told = (await this.#hook(moment)).told ?? (await this.#hook(moment, '--wake')).told
    if (!told) return new Promise(() => {})
    await this.#hook({ type: 'prompted', text: '' })
    return told
  }

  async #hook(moment: Moment, ...flags: string[]): Promise<Heard> {
    const { id, event } = this.dialect
    const { pid } = clientNamed(id).variables
    const env = { ...process.env, SAYSO_AGENT: this.name, ...(pid && { [pid]: String(process.pid) }) }
    const hook = spawn(process.execPath, [builtFile('sayso'), 'hook', id, ...flags], { env })
    hook.stdin.end(JSON.stringify(event(moment, this.#conversation)))
    const stop = (): void => void hook.kill()
    process.once('exit', stop)
    const [stdout, stderr, [code]] = await Promise.all([
      text(hook.stdout),
      text(hook.stderr),
      once(hook, 'exit'),
    ])
    process.off('exit', stop)
    return code === 2 ? { isAllowed: false, told: stderr } : readReply(JSON.parse(stdout || '{}'))
  }

  #write(step: Step): void {
    const line = this.dialect.line?.(step)
    if (line) appendFileSync(this.#conversation.transcript, `${JSON.stringify(line)}\n`)
  }
}

function readReply({ hookSpecificOutput, reason, tell }: Fields): Heard {
  const { decision, additionalContext } = fieldsOf(hookSpecificOutput)
  const { behavior, updatedInput, message } = fieldsOf(decision)
  return {
    isAllowed: behavior === 'allow',
    input: updatedInput ? fieldsOf(updatedInput) : undefined,
    told: textOf(message ?? additionalContext ?? reason ?? tell),
  }
}
