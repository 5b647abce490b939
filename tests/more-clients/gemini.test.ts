import { expect, onTestFinished, test } from 'vitest'
import { startMachine } from '../clients/machine'
import { geminiKit } from './geminiKit'

test('by itself, Gemini CLI runs a command when it is told not to ask', async () => {
  const machine = await startMachine(geminiKit())
  onTestFinished(machine.stop)
  machine.model.play({ tool: 'run_shell_command', input: { command: 'touch ran.txt' } })
  expect((await machine.run(['gemini', '--yolo', '-p', 'go'])).stdout).toContain('Done.')
  expect(machine.has('ran.txt')).toBe(true)
})
