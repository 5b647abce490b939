import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { opencode } from '../../../main/clients/opencode/adapter'
import { askByDefault } from '../../../main/clients/opencode/plugin/asking'
import { readRules } from '../../../main/clients/opencode/rules'
import { under } from '../../support/policy'

const patch = (line: string) => ({ patchText: `*** Begin Patch\n${line}\n+x\n*** End Patch` })

function useOf(tool: string, args: object, more: object = {}) {
  const servers = ['my_notes'].filter((name) => tool.startsWith(name))
  const call = { id: 'call_1', tool, args, servers }
  return (opencode.readEvent({ event: 'beforeTool', directory: '/srv/app', call, ...more }) as any).call
}

describe('one rule holds for its tools', () => {
  test.each([
    ['Bash(git status:*)', 'bash', { command: 'git status -s' }, { command: 'git push' }],
    ['Read(.env)', 'read', { filePath: '/srv/app/.env' }, { filePath: '/srv/app/a.txt' }],
    ['Read(keys.ts)', 'lsp', { operation: 'hover', filePath: 'keys.ts' }, { filePath: 'a.ts' }],
    ['Read(secrets/**)', 'grep', { pattern: 'x', path: 'secrets' }, { pattern: 'x', path: '/srv/other' }],
    ['Read(secrets/**)', 'glob', { pattern: 'secrets/*' }, { pattern: 'src/*' }],
    ['Edit(src/**)', 'write', { filePath: 'src/a', content: '' }, { filePath: 'a', content: '' }],
    ['Edit(src/**)', 'edit', { filePath: 'src/a', oldString: 'a', newString: 'b' }, { filePath: 'a' }],
    ['Edit(src/**)', 'apply_patch', patch('*** Add File: src/a'), patch('*** Add File: a')],
    ['WebFetch(domain:x.test)', 'webfetch', { url: 'https://x.test/a' }, { url: 'https://y.test' }],
    ['Skill(deploy)', 'skill', { name: 'deploy' }, { name: 'review' }],
    ['Agent(explore)', 'task', { subagent_type: 'explore' }, { subagent_type: 'general' }],
  ])('%s for %s', (rule, name, covered, other) => {
    for (const list of ['allow', 'deny']) {
      const verdictOf = ({ tool, input }: any) => under({ [list]: [rule] }).verdict(tool, input)
      expect([covered, other].map((args) => verdictOf(useOf(name, args)))).toEqual([list, 'ask'])
    }
  })

  test('an MCP tool goes by its server', () => {
    expect(useOf('my_notes_save_all', {}).tool).toBe('mcp__my_notes__save_all')
  })

  test('a field that the tool ignores cannot stand in for the one that it reads', () => {
    expect(useOf('read', { filePath: '.env', file_path: 'a.txt' }).input).toEqual({ file_path: '.env' })
    expect(useOf('apply_patch', { patchText: 'a', command: 'b' }).input).toEqual({ command: 'a' })
  })

  test.each([
    [{ directory: 'C:\\app' }, 'PowerShell'],
    [{ directory: 'C:\\app', shell: 'C:\\Git\\bin\\bash.exe' }, 'Bash'],
    [{ shell: '/usr/bin/pwsh' }, 'PowerShell'],
  ])('with %j its shell is read as %s', (place, tool) => {
    expect(useOf('bash', { command: 'ls' }, place).tool).toBe(tool)
  })

  test.each([
    ['bash', 'bash', false],
    ['write', 'edit', false],
    ['read', 'external_directory', false],
    ['bash', 'external_directory', true],
    ['bash', 'doom_loop', true],
    ['deploy', 'bash', true],
  ])('a prompt of %s for %s needs a person: %s', (tool, permission, needsPerson) => {
    const use = useOf(tool, {}, { event: 'asked', request: { id: 'per_1', permission } })
    expect(use.alwaysAsk === true).toBe(needsPerson)
  })
})

test("asking by default goes beneath all of the person's rules, and leaves plan mode's edits alone", () => {
  const permission = { '*': 'deny', bash: { 'git *': 'allow' } }
  const config: any = { permission, agent: { review: { model: 'm', permission: { bash: 'deny' } } } }
  askByDefault(config)
  expect(config.permission).toBe(permission)
  expect(config.agent.review.model).toBe('m')
  expect(Object.entries(config.agent.review.permission)).toEqual([
    ['bas?', 'ask'],
    ['edi?', 'ask'],
    ['* *', 'deny'],
    ['bash *', { 'git *': 'allow' }],
    ['bash', 'deny'],
  ])
  expect(Object.keys(config.agent.plan.permission)).not.toContain('edi?')
})

describe('its own rules', () => {
  async function imported(permission: unknown) {
    const project = mkdtempSync(join(tmpdir(), 'sayso-test-'))
    onTestFinished(() => rmSync(project, { recursive: true }))
    mkdirSync(join(project, '.opencode'))
    writeFileSync(
      join(project, '.opencode/opencode.jsonc'),
      `\uFEFF// Mine\r\n${JSON.stringify({ permission })}`,
    )
    const lists: Record<string, string[]> = {}
    for (const found of await readRules(project)) {
      const list = 'list' in found ? found.list : 'skipped'
      lists[list] = [...(lists[list] ?? []), found.rule]
    }
    return lists
  }

  test('keep their meaning', async () => {
    const { skipped, ...lists } = await imported({
      bash: { '*': 'ask', 'git *': 'allow', 'npm run test:*': 'allow', 'git push *': 'ask', 'r? *': 'deny' },
      read: { '*.pem': 'deny' },
      edit: { 'src/*.ts': 'allow', 'vendor/*': 'deny' },
      webfetch: 'deny',
    })
    expect(skipped).toEqual(['bash: {"*":"ask"}'])
    const { verdict } = under(lists)
    expect(
      ['git log', 'npm run test:unit', 'npm run test', 'rm x'].map((command) => verdict(command)),
    ).toEqual(['allow', 'allow', 'ask', 'deny'])
    const edit = (file_path: string) => verdict('Edit', { file_path })
    expect(['src/a.ts', 'src/x/a.ts', 'x/src/a.ts', 'vendor/x/y'].map(edit)).toEqual([
      'allow',
      'allow',
      'ask',
      'deny',
    ])
    expect(verdict('Read', { file_path: 'keys/a.pem' })).toBe('deny')
    expect([lists.ask, lists.deny?.at(-1)]).toEqual([['Bash(git push *)'], 'WebFetch'])
  })

  test.each([
    ['allow'],
    [{ bash: 'allow', external_directory: { '~/x/*': 'allow' } }],
    [{ bash: { 'git *': 'allow', '*': 'ask' } }],
    [{ bash: { 'git *': 'allow' }, '*': { 'git push *': 'deny' } }],
    [{ bash: { 'l?': 'allow', ls: 'yes' }, read: { '/etc/*': 'allow' } }],
  ])('are skipped where they would allow more here: %j', async (permission) => {
    expect(Object.keys(await imported(permission))).toEqual(['skipped'])
  })

  test('a denial of all but some commands brings only those', async () => {
    expect(await imported({ bash: { '*': 'deny', 'ls *': 'allow' } })).toEqual({
      skipped: ['bash: {"*":"deny"}'],
      allow: ['Bash(ls *)'],
    })
  })

  test('a mistake names the file', async () => {
    await expect(imported(['bash'])).rejects.toThrow('opencode.jsonc')
  })
})
