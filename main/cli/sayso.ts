#!/usr/bin/env node
import { join } from 'node:path'
import { keepCompiledCode, requireCompiled } from '../platform/compiledCode'

async function main(argv: string[]): Promise<void> {
  if (argv[0] === 'hook') {
    const { readHookWords, runHook } = requireCompiled<typeof import('./hooks')>(
      join(import.meta.dirname, 'hooks.cjs'),
    )
    const hook = readHookWords(argv)
    // All that a hook writes is written by then, and it need not stay to take down its connection.
    if (hook) process.exit(await runHook(hook.client, hook))
  }
  keepCompiledCode()
  const { runCommand } = await import('./runCommand')
  process.exitCode = await runCommand(argv)
}

void main(process.argv.slice(2))
