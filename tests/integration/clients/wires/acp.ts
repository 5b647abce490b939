import { capturedAcp } from '../../../support/acp'
import type { Wire } from '../../../support/wire'

export const wire: Wire = {
  event(moment, words, sessionId, cwd) {
    const asked = capturedAcp('session/request_permission.opencode-shell')
    asked.params.toolCall.rawInput.command = words
    const message = {
      prompted: { id: 1, method: 'session/prompt', params: { prompt: [{ type: 'text', text: words }] } },
      beforeTool: { id: 2, method: 'terminal/create', params: { command: words } },
      permission: asked,
      stopped: { id: 1, result: { stopReason: 'end_turn' } },
    }[moment]
    return { message, sessionId, cwd, said: words }
  },
  read: ({ stdout: { result, error, params } = {} }: any) => ({
    allowed: error ? false : result && result.outcome.optionId === 'once',
    told: error?.message ?? params?.prompt[0].text,
  }),
  ownSettings: ['.config/zed/settings.json', ''],
}
