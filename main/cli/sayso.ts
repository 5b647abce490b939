#!/usr/bin/env node
// A hook runs before every tool call, so it is built into this file, and loads no other. See scripts/buildBin.ts.
import { runHook } from '../clients/hooks/answerHook'
import { readHookWords } from '../clients/hooks/hookWords'

async function main(argv: string[]): Promise<void> {
  const hook = readHookWords(argv)
  // All that a hook writes is written by then, and it need not stay to take down its connection.
  if (hook) process.exit(await runHook(hook.client, hook))
  const { runCommand } = await import('./runCommand')
  process.exitCode = await runCommand(argv)
}

void main(process.argv.slice(2))
