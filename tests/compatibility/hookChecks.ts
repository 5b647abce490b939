// For each event of Claude Code and Codex, a check that its hook line has its effect on a real host.
import { expect } from 'vitest'
import { bash, type conversation } from '../support/hooks'
import type { TestHost } from '../support/host'
import type { runHookLine } from './installed'

export const RULES = { allow: ['Bash(git status:*)'], deny: ['Bash(rm -rf:*)'] }

interface Scene {
  host: TestHost
  /** The conversation's other events, which go straight to today's build. */
  agent: ReturnType<typeof conversation>
  /** Runs the recorded line, with the fields of the named input from tests/cases/hook-inputs.json. */
  run(input: string, more?: object): ReturnType<typeof runHookLine>
}

const ASK = 'PermissionRequest.Bash'

/** The event shows that the terminal answered first, so the open card closes. */
const closesCard =
  (input: string) =>
  async ({ agent, run }: Scene) => {
    agent.send(ASK)
    await agent.openCards()
    await run(input)
    expect(await agent.cards()).toMatchObject([{ status: 'withdrawn' }])
  }

async function showsPrompt({ agent, run }: Scene) {
  await run('Notification')
  expect(await agent.cards()).toMatchObject([{ stop: 'terminal', status: 'waiting' }])
}

async function wakes({ host, agent, run }: Scene) {
  await agent.send('Stop')
  const waking = run('Stop')
  await host.person('message', { session: agent.session, text: 'Carry on' })
  expect(await waking).toMatchObject({ code: 2, stderr: expect.stringContaining('Carry on') })
}

export const HOOK_CHECKS: Record<string, (scene: Scene) => Promise<void>> = {
  async SessionStart({ agent, run }) {
    await run('SessionStart')
    expect(await agent.agents()).toMatchObject([{ state: 'ready' }])
  },
  async UserPromptSubmit({ agent, run }) {
    await run('UserPromptSubmit')
    expect(await agent.agents()).toMatchObject([{ state: 'working' }])
  },
  async PreToolUse({ run }) {
    expect(await run('PreToolUse.Bash', bash('git status'))).toEqual({ code: 0, stderr: '', json: undefined })
    expect((await run('PreToolUse.Bash', bash('rm -rf x'))).json?.hookSpecificOutput).toMatchObject({
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringContaining('rm -rf'),
    })
  },
  async PermissionRequest({ host, agent, run }) {
    const behavior = async (command: string) =>
      (await run(ASK, bash(command))).json?.hookSpecificOutput.decision.behavior
    expect(await behavior('git status')).toBe('allow')
    expect(await behavior('rm -rf x')).toBe('deny')
    const asked = behavior('make deploy')
    const [{ id }] = await agent.openCards()
    await host.person('answer', { id, decision: 'approve' })
    expect(await asked).toBe('allow')
  },
  PostToolUse: closesCard('PostToolUse.Bash'),
  PostToolUseFailure: closesCard('PostToolUse.Bash'),
  // Not every client has a captured Interrupt or SessionEnd, and Stop has the fields that they need.
  Interrupt: closesCard('Stop'),
  async SessionEnd({ agent, run }) {
    await run('Stop', { reason: 'other' })
    expect(await agent.agents()).toMatchObject([{ state: 'done' }])
  },
  async Stop({ host, agent, run }) {
    await run('Stop')
    expect(await agent.agents()).toMatchObject([{ state: 'waiting' }])
    await host.person('message', { session: agent.session, text: 'Carry on' })
    expect((await run('Stop')).json).toEqual({
      decision: 'block',
      reason: expect.stringContaining('Carry on'),
    })
  },
  'Stop, to wake': wakes,
  'StopFailure, to wake': wakes,
  async StopFailure({ agent, run }) {
    await run('Stop', { error: 'rate_limit' })
    expect(await agent.cards()).toMatchObject([{ stop: 'error' }])
  },
  async SubagentStop({ host, agent, run }) {
    const subagent = { agent_id: 'explorer' }
    const listed = async () => (await host.person('agents', { session: agent.session })).agents
    await agent.send('Stop')
    await agent.send('PreToolUse.Bash', subagent)
    expect(await listed()).toMatchObject([{ state: 'working' }])
    await run('Stop', subagent)
    expect(await listed()).toMatchObject([{ state: 'finished' }])
  },
  Notification: showsPrompt,
  // A form's events have the fields of a Notification.
  Elicitation: showsPrompt,
  async ElicitationResult({ agent, run }) {
    await agent.send('Notification', { hook_event_name: 'Elicitation' })
    await run('Notification')
    expect(await agent.cards()).toMatchObject([{ stop: 'terminal', status: 'withdrawn' }])
  },
}
