import CAPTURED from '../../../cases/more-hook-inputs.json'
import type { Wire } from '../../../support/wire'

const { gemini } = CAPTURED
const prompt = gemini['Notification.run_shell_command']

export const wire: Wire = {
  event: (moment, words, session_id, cwd) => ({
    ...{
      prompted: { ...gemini.BeforeAgent, prompt: words },
      beforeTool: { ...gemini['BeforeTool.run_shell_command'], tool_input: { command: words } },
      permission: { ...prompt, details: { ...prompt.details, command: words } },
      stopped: { ...gemini.AfterAgent, prompt_response: words },
    }[moment],
    session_id,
    cwd,
  }),
  read({ stdout: { decision, reason, hookSpecificOutput: said } = {} }: any) {
    // A call whose input is replaced goes on.
    const allowed = decision === 'deny' ? false : said?.tool_input && true
    return { allowed, command: said?.tool_input?.command, told: reason ?? said?.additionalContext }
  },
  ownSettings: ['.gemini/settings.json', '{\n  // Mine\n  "ui": { "theme": "Dracula" }\n}\n'],
}
