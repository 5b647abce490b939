import { type Move, partsOf, type Wire } from '../clients/fakeModel'

function deltaOf(move: Move, serial: number): object {
  if ('say' in move) return { role: 'assistant', content: move.say }
  const call = { name: move.tool, arguments: JSON.stringify(move.input) }
  return {
    role: 'assistant',
    tool_calls: [{ index: 0, id: `call_${serial}`, type: 'function', function: call }],
  }
}

/** OpenAI's chat completions, which OpenCode and Copilot CLI speak. */
export const chatWire: Wire = {
  path: /^\/v1\/chat\/completions$/,
  stream(move, serial) {
    const choices = [
      ...partsOf(move).map((part) => ({ delta: deltaOf(part, serial), finish_reason: null })),
      { delta: {}, finish_reason: 'say' in move ? 'stop' : 'tool_calls' },
    ]
    const chunk = { id: `chat_${serial}`, object: 'chat.completion.chunk', created: 0, model: 'm' }
    const chunks = choices.map((choice) => JSON.stringify({ ...chunk, choices: [{ index: 0, ...choice }] }))
    return [...chunks, '[DONE]'].map((data) => `data: ${data}`)
  },
}
