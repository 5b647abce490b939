// The cost as a person feels it: the real Claude Code, on the machine and the fake model of tests/clients.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { runnerImport } from 'vite'
import { type Figure, inTurns, medians, timed } from './measure.ts'
import { ROOT } from './servers.ts'

const CALLS = 100

interface Machine {
  programs: { claude: string }
  model: { play(...moves: object[]): void; lastHeard(): string }
  run(command: string[]): Promise<unknown>
  sayso(...args: string[]): Promise<unknown>
  startHost(rules: object): Promise<void>
  stop(): Promise<void>
}

async function work({ programs, model, run }: Machine, commands: string[]): Promise<string> {
  model.play(...commands.map((command) => ({ tool: 'Bash', input: { command } })))
  await run([programs.claude, '-p', 'go', '--permission-mode', 'default'])
  return model.lastHeard()
}

/** Claude Code runs `echo` without asking, so each call has just the hooks before and after it. */
async function makeCalls(machine: Machine): Promise<void> {
  const commands = Array.from({ length: CALLS }, (_, index) => `echo call ${index + 1}`)
  if (!(await work(machine, commands)).includes(`"call ${CALLS}"`)) throw new Error('Not every call ran.')
}

export async function realClientFigures(): Promise<Figure[]> {
  if (!existsSync(join(ROOT, 'tests/clients/node_modules'))) {
    console.error("For the real Claude Code's row, run `npm ci --ignore-scripts --prefix tests/clients`.")
    return []
  }
  const { module } = await runnerImport<{ startMachine(): Promise<Machine> }>(
    join(ROOT, 'tests/clients/machine.ts'),
  )
  const sides = { ours: await module.startMachine(), floor: await module.startMachine() }
  try {
    await sides.ours.sayso('setup', 'claude-code')
    await sides.ours.startHost({ deny: ['Bash(echo forbidden)'] })
    if (!(await work(sides.ours, ['echo forbidden'])).includes('Bash(echo forbidden)'))
      throw new Error("Claude Code did not run Sayso's hooks.")
    const times = await inTurns(3, sides, (machine) => timed(() => makeCalls(machine)))
    const what = `The real Claude Code making ${CALLS} tool calls, with Sayso and without`
    return [{ what, unit: 'ms', ...medians(times) }]
  } finally {
    await Promise.all([sides.ours.stop(), sides.floor.stop()])
  }
}
