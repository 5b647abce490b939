import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { type Fields, listOf } from '../../../shared/json'
import { attempt } from '../../platform/attempt'
import { readSettings } from '../setup/settingsFile'

/** Whether one of the person's policies in `folder` denies a tool of this MCP server, or asks before it. */
export function restrictsMcp(folder: string, server: string): boolean {
  const reaches = ({ mcpName, toolName = '*' }: Fields): boolean =>
    mcpName === undefined
      ? [toolName]
          .flat()
          .some((name) => name === '*' || name === 'mcp_*' || String(name).startsWith(`mcp_${server}_`))
      : mcpName === '*' || mcpName === server
  const names = attempt(() => readdirSync(folder))?.filter((name) => name.endsWith('.toml')) ?? []
  // Gemini skips a file that it cannot read.
  const rules = names.flatMap((name) =>
    listOf(attempt(() => readSettings(join(folder, name), (text) => parse(text).rule))),
  )
  return rules.some((rule) => rule.decision !== 'allow' && reaches(rule))
}
