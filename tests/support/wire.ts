import type { Reply } from '../../main/clients/adapter'
import { bash, captured } from './hooks'

export type Moment = 'prompted' | 'beforeTool' | 'permission' | 'stopped'

/** Plays a client's side: what it would send, and what it would make of a reply. */
export interface Wire {
  event(moment: Moment, words: string, conversation: string, cwd: string): object
  read(reply: Reply): { allowed?: boolean; command?: string; told?: string }
  /** What it sets for its hooks. */
  variables?(): Record<string, string>
  /** One of the person's own settings files, under their home folder. */
  ownSettings: [path: string, text: string]
  /** The file that setup puts the hook line in, if it is not that one. */
  hooksIn?: string
}

export const commonWire = (client: 'claude-code' | 'codex', settings: string): Wire => ({
  event(moment, words, session_id, cwd) {
    const [name, fields] = {
      prompted: ['UserPromptSubmit', { prompt: words }] as const,
      beforeTool: ['PreToolUse.Bash', bash(words)] as const,
      permission: ['PermissionRequest.Bash', bash(words)] as const,
      stopped: ['Stop', { last_assistant_message: words }] as const,
    }[moment]
    return captured(client, name, { session_id, cwd, ...fields })
  },
  read({ stdout }: any) {
    const { decision, ...said } = stdout?.hookSpecificOutput ?? {}
    const ruling = decision?.behavior ?? said.permissionDecision
    return {
      allowed: ruling && ruling === 'allow',
      command: (decision ?? said).updatedInput?.command,
      told: decision?.message ?? said.permissionDecisionReason ?? said.additionalContext ?? stdout?.reason,
    }
  },
  ownSettings: [settings, '{\n  "mine": true\n}\n'],
})
