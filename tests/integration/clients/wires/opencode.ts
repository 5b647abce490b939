import type { Wire } from '../../../support/wire'

export const wire: Wire = {
  event(moment, words, conversation, directory) {
    const call = { id: 'call_1', tool: 'bash', args: { command: words } }
    const request = { id: 'per_1', permission: 'bash', patterns: [words], metadata: { command: words } }
    const what = {
      prompted: { event: 'prompted', text: words },
      beforeTool: { event: 'beforeTool', call },
      permission: { event: 'asked', call, request },
      stopped: { event: 'stopped', text: words },
    }[moment]
    return { directory, worktree: directory, conversation, ...what }
  },
  read: ({ stdout }: any) => ({
    allowed: stdout?.refuse === undefined ? stdout?.allow : false,
    command: stdout?.args?.command,
    told: stdout?.refuse ?? stdout?.tell,
  }),
  ownSettings: ['.config/opencode/opencode.jsonc', '{\n  // Mine\n  "theme": "dark",\n}\n'],
  hooksIn: '.config/opencode/plugins/sayso.js',
}
