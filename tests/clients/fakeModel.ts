import { once } from 'node:events'
import { createServer } from 'node:http'
import type { Server } from 'node:net'
import { json } from 'node:stream/consumers'

/** What the model does on one of its turns: call a tool, or say something and end the turn. */
export type Move =
  { tool: string; input: object; namespace?: string; freeform?: string; after?: string } | { say: string }

/** The model refuses with this HTTP status, or never answers. */
type Trouble = { fail: number } | { hang: true }

/** A move, or a way to choose one from the conversation so far. */
export type Step = Move | Trouble | ((heard: string) => Move | Trouble | Promise<Move>)

type Event = { type: string; [field: string]: unknown }

/** A streaming protocol: the paths that it is asked at, and the server-sent events that carry a move. */
export interface Wire {
  path: RegExp
  stream(move: Move, serial: number): string[]
}

/** The parts of one message: any words that lead up to a call, and then the move itself. */
export const partsOf = (move: Move): Move[] =>
  'tool' in move && move.after ? [{ say: move.after }, move] : [move]

function anthropicBlock(move: Move, index: number, serial: number): Event[] {
  const says = 'say' in move
  return [
    {
      type: 'content_block_start',
      index,
      content_block: says
        ? { type: 'text', text: '' }
        : { type: 'tool_use', id: `toolu_${serial}`, name: move.tool, input: {} },
    },
    {
      type: 'content_block_delta',
      index,
      delta: says
        ? { type: 'text_delta', text: move.say }
        : { type: 'input_json_delta', partial_json: JSON.stringify(move.input) },
    },
    { type: 'content_block_stop', index },
  ]
}

function anthropicEvents(move: Move, serial: number): Event[] {
  const usage = { input_tokens: 1, output_tokens: 1 }
  return [
    {
      type: 'message_start',
      message: { id: `msg_${serial}`, type: 'message', role: 'assistant', model: 'fake', content: [], usage },
    },
    ...partsOf(move).flatMap((part, index) => anthropicBlock(part, index, serial)),
    { type: 'message_delta', delta: { stop_reason: 'say' in move ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ]
}

function openAiItem(move: Move, serial: number): object {
  if ('say' in move)
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: move.say }] }
  const call = { call_id: `call_${serial}`, name: move.tool, namespace: move.namespace }
  return move.freeform
    ? { ...call, type: 'custom_tool_call', input: move.freeform }
    : { ...call, type: 'function_call', arguments: JSON.stringify(move.input) }
}

function openAiEvents(move: Move, serial: number): Event[] {
  const response = { id: `resp_${serial}` }
  return [
    { type: 'response.created', response },
    ...partsOf(move).map((part) => ({ type: 'response.output_item.done', item: openAiItem(part, serial) })),
    { type: 'response.completed', response },
  ]
}

const named = (events: Event[]) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}`)

const WIRES: Wire[] = [
  { path: /^\/v1\/messages$/, stream: (move, serial) => named(anthropicEvents(move, serial)) },
  { path: /^\/v1\/responses$/, stream: (move, serial) => named(openAiEvents(move, serial)) },
]

/** A model that plays a script, over Anthropic's and OpenAI's streaming protocols and any that it is given. */
export async function startFakeModel(listening: Server, more: Wire[] = []) {
  let script: Step[] = []
  let serial = 0
  const heard: string[] = []

  const server = createServer(async (request, response) => {
    const wire = [...WIRES, ...more].find(({ path }) => path.test(request.url!.split('?')[0]!))
    if (!wire) return void response.writeHead(404).end()
    const body = (await json(request)) as any
    // Side requests, such as the one for a conversation's title, come without tools.
    const isTurn = body.tools?.length > 0
    if (isTurn) heard.push(JSON.stringify(body.messages ?? body.input ?? body.contents))
    const step = (isTurn && script.shift()) || { say: 'Done.' }
    const move = typeof step === 'function' ? await step(heard.at(-1)!) : step
    if ('hang' in move) return
    if ('fail' in move) {
      const error = { type: 'made_up_error', message: 'Made-up failure' }
      response.writeHead(move.fail, { 'content-type': 'application/json' })
      return void response.end(JSON.stringify({ type: 'error', error }))
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of wire.stream(move, ++serial)) response.write(`${event}\n\n`)
    response.end()
  }).listen(listening)
  await once(server, 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as { port: number }).port}`,
    play(...moves: Step[]) {
      script = moves
      heard.length = 0
    },
    /** The whole conversation, as the client last sent it. */
    lastHeard: () => heard.at(-1) ?? '',
    stop() {
      server.closeAllConnections()
      server.close()
    },
  }
}
