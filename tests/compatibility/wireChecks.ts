// The same as hookChecks.ts, for the clients that have a format of their own.
import { expect } from 'vitest'
import { copilot, gemini } from '../cases/more-hook-inputs.json'
import { wire as copilotWire } from '../integration/clients/wires/copilot'
import { wire as geminiWire } from '../integration/clients/wires/gemini'
import type { conversation } from '../support/hooks'
import type { TestHost } from '../support/host'
import type { Moment, Wire } from '../support/wire'
import type { runHookLine } from './installed'

interface Scene {
  host: TestHost
  agent: Omit<ReturnType<typeof conversation>, 'send'>
  /** Runs the recorded line. */
  run(event: object): ReturnType<typeof runHookLine>
  /** Goes straight to today's build. */
  send(event: object): Promise<unknown>
}

type Check = (scene: Scene) => Promise<void>

/** `idField` is where the client's events name their conversation. */
function checksThrough(wire: Wire, idField: string) {
  const at = ({ agent }: Scene, moment: Moment, words: string) =>
    wire.event(moment, words, agent.id, agent.cwd)
  const own = ({ agent }: Scene, sample: object) => ({ ...sample, [idField]: agent.id, cwd: agent.cwd })
  const hears = async (scene: Scene, event: object) => wire.read({ stdout: (await scene.run(event)).json })

  const leaves =
    (state: string, sample: object): Check =>
    async (scene) => {
      await scene.run(own(scene, sample))
      expect(await scene.agent.agents()).toMatchObject([{ state }])
    }
  const bringsMessage =
    (sample: object): Check =>
    async (scene) => {
      await scene.send(at(scene, 'prompted', 'Go'))
      await scene.host.person('message', { session: scene.agent.session, text: 'Carry on' })
      expect((await hears(scene, own(scene, sample))).told).toContain('Carry on')
    }
  const showsPrompt =
    (sample: object): Check =>
    async (scene) => {
      await scene.run(own(scene, sample))
      expect(await scene.agent.cards()).toMatchObject([{ stop: 'terminal', status: 'waiting' }])
    }
  const denies: Check = async (scene) => {
    expect(await scene.run(at(scene, 'beforeTool', 'git status'))).toEqual({ code: 0, stderr: '' })
    expect(await hears(scene, at(scene, 'beforeTool', 'rm -rf x'))).toMatchObject({
      allowed: false,
      told: expect.stringContaining('rm -rf'),
    })
  }
  const answersPrompt: Check = async (scene) => {
    const isAllowed = async (command: string) =>
      (await hears(scene, at(scene, 'permission', command))).allowed
    expect(await isAllowed('rm -rf x')).toBe(false)
    const asked = isAllowed('make deploy')
    const [{ id }] = await scene.agent.openCards()
    await scene.host.person('answer', { id, decision: 'approve' })
    expect(await asked).toBe(true)
  }
  const wakes =
    (sample: object): Check =>
    async (scene) => {
      await scene.send(at(scene, 'stopped', 'Done.'))
      const waking = hears(scene, own(scene, sample))
      await scene.host.person('message', { session: scene.agent.session, text: 'Carry on' })
      expect((await waking).told).toContain('Carry on')
    }
  return { leaves, bringsMessage, showsPrompt, denies, answersPrompt, wakes }
}

const ofGemini = checksThrough(geminiWire, 'session_id')
const ofCopilot = checksThrough(copilotWire, 'sessionId')
const { toolResult, ...copilotCall } = copilot['postToolUse.bash']

export const WIRE_CHECKS: Record<string, Record<string, Check>> = {
  gemini: {
    SessionStart: ofGemini.leaves('ready', gemini.SessionStart),
    BeforeAgent: ofGemini.leaves('working', gemini.BeforeAgent),
    BeforeTool: ofGemini.denies,
    Notification: ofGemini.showsPrompt(gemini['Notification.run_shell_command']),
    AfterTool: ofGemini.bringsMessage(gemini['AfterTool.run_shell_command']),
    AfterAgent: ofGemini.bringsMessage(gemini.AfterAgent),
    SessionEnd: ofGemini.leaves('done', gemini.SessionEnd),
  },
  copilot: {
    sessionStart: ofCopilot.leaves('ready', copilot.sessionStart),
    userPromptSubmitted: ofCopilot.leaves('working', copilot.userPromptSubmitted),
    preToolUse: ofCopilot.denies,
    permissionRequest: ofCopilot.answersPrompt,
    postToolUse: ofCopilot.bringsMessage({ ...copilotCall, toolResult }),
    postToolUseFailure: ofCopilot.bringsMessage({ ...copilotCall, error: 'It failed.' }),
    notification: ofCopilot.showsPrompt(copilot['notification.permission_prompt']),
    'notification, to wake': ofCopilot.wakes(copilot['notification.permission_prompt']),
    agentStop: ofCopilot.bringsMessage(copilot.agentStop),
    sessionEnd: ofCopilot.leaves('done', copilot.sessionEnd),
  },
}
