import { captured, runningAs } from '../../../support/copilot'
import type { Wire } from '../../../support/wire'

export const wire: Wire = {
  event: (moment, words, sessionId, cwd) => ({
    ...{
      prompted: captured('userPromptSubmitted', { prompt: words }),
      beforeTool: captured('preToolUse.bash', { toolArgs: { command: words } }),
      permission: captured('permissionRequest.bash', { toolInput: { command: words } }),
      stopped: captured('agentStop'),
    }[moment],
    sessionId,
    cwd,
  }),
  read({ stdout = {} }: any) {
    const ruling = stdout.behavior ?? stdout.permissionDecision
    return {
      allowed: ruling && ruling === 'allow',
      command: stdout.modifiedArgs?.command,
      told: stdout.message ?? stdout.permissionDecisionReason ?? stdout.additionalContext ?? stdout.reason,
    }
  },
  variables: runningAs,
  ownSettings: ['.copilot/mcp-config.json', '{\n  // Mine\n  "mcpServers": {}\n}\n'],
  hooksIn: '.copilot/hooks/sayso.json',
}
