import { expect, onTestFinished, test } from 'vitest'
import { startMachine } from '../clients/machine'
import { opencodeKit } from './opencodeKit'

test('by itself, OpenCode runs a command unasked', async () => {
  const machine = await startMachine(opencodeKit())
  onTestFinished(machine.stop)
  machine.model.play({ tool: 'bash', input: { command: 'touch ran.txt', description: 'Make a file' } })
  expect((await machine.run(['opencode', 'run', 'go'])).stdout).toContain('Done.')
  expect(machine.has('ran.txt')).toBe(true)
})
