import { acp } from './acp/adapter'
import type { ClientAdapter } from './adapter'
import { claudeCode } from './claude-code/adapter'
import { codex } from './codex/adapter'
import { copilot } from './copilot/adapter'
import { gemini } from './gemini/adapter'
import { opencode } from './opencode/adapter'

/** Where one client runs inside another, the later in this list is taken to be the inner one. */
export const CLIENTS: ClientAdapter[] = [claudeCode, codex, gemini, copilot, opencode, acp]
