import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bash, captured, said } from '../../support/hooks'
import { testFolders } from '../../support/host'

function machine() {
  const folders = testFolders({ NODE_COMPILE_CACHE: undefined })
  onTestFinished(folders.stop)
  return { ...folders, cache: join(folders.home, 'cache') }
}

test('a hook keeps its compiled code, and replaces what is cut short or of another build', async () => {
  const { home, cwd, cli, cache } = machine()
  mkdirSync(home)
  writeFileSync(join(home, 'config.json'), JSON.stringify({ rules: { deny: ['Bash(rm:*)'] } }))
  const stdin = JSON.stringify(captured('codex', 'PreToolUse.Bash', { cwd, ...bash('rm x') }))
  const file = () => join(cache, readdirSync(cache)[0]!)
  async function fileAfterHook() {
    expect(await said(cli(['hook', 'codex'], { stdin }))).toMatchObject({ permissionDecision: 'deny' })
    return statSync(file()).ino
  }
  const first = await fileAfterHook()
  expect(await fileAfterHook()).toBe(first)

  const kept = readFileSync(file())
  for (const damaged of [kept.subarray(0, -1000), Buffer.concat([Buffer.from('?'), kept.subarray(1)])]) {
    writeFileSync(file(), damaged)
    const { ino } = statSync(file())
    expect(await fileAfterHook()).not.toBe(ino)
  }
})

test('other commands keep theirs in the data folder too, but make none for it', async () => {
  const { home, cli, cache } = machine()
  await cli(['--version'])
  await cli(['hook', 'codex'], { stdin: '{"hook_event_name":"Unknown"}' })
  expect(existsSync(home)).toBe(false)
  mkdirSync(home)
  await cli(['--version'])
  expect(readdirSync(cache, { recursive: true }).length).toBeGreaterThan(1)
})
