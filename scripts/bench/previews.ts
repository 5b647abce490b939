import { type Figure, percentile, timed } from './measure.ts'
import { hostWith, RULES } from './rules.ts'
import { costTo, fromManyClients, newFolder, type Server } from './servers.ts'

/** As many as a preview looks at. */
const CARDS = 2000
const RULED_CALLS = 1000
const ROUNDS = 3

let calls = 0

function gate(host: Server, cwd: string, command: string): ReturnType<Server['agent']> {
  const call = `call-${++calls}`
  return host.agent('gate', { tool: 'Bash', input: { command }, cwd, call, agent: `worker-${calls % 50}` })
}

/** No two of its calls are the same, which is the worst case. */
async function busyHost(cwd: string): Promise<Server> {
  const host = await hostWith(RULES)
  await fromManyClients(RULED_CALLS, () => gate(host, cwd, `npm run task7 -- src/part${calls}.ts | tail -20`))
  await fromManyClients(CARDS, async () => {
    const command = [`cargo test part${calls}`, `make part${calls} && ls src`, `cat src/part${calls}.ts`]
    const { outcome } = await gate(host, cwd, command[calls % command.length] ?? '')
    await host.person('answer', { id: outcome.id, decision: 'approve' })
  })
  return host
}

const preview = (list: string, rule: string) => (host: Server) =>
  host.person('previewRules', { rules: [{ list, rule }] })

const LOOKS: Record<string, (host: Server) => Promise<unknown>> = {
  suggestions: (host) => host.person('suggestRules', {}),
  'a preview of an allow rule': preview('allow', 'Bash(cargo test:*)'),
  'a preview of a deny rule': preview('deny', 'Read(src/**)'),
  'a preview of the preset': preview('allow', 'preset:read-only'),
}

/** The first look reads and parses the calls. Each later one follows a change of the rules. */
export async function previewFigures(): Promise<Figure[]> {
  const cwd = newFolder()
  const host = await busyHost(cwd)
  const first = await costTo(host, () => host.person('suggestRules', {}))
  const figures: Figure[] = [
    { what: 'After 3,000 calls: the first suggestions', unit: 'ms', ours: first, must: 3000 },
  ]
  const waits: number[] = []
  for (const [what, look] of Object.entries(LOOKS)) {
    const costs: number[] = []
    for (let round = 0; round <= ROUNDS; round++) {
      await host.person('addRule', { list: 'allow', rule: `Bash(other${++calls})` })
      if (round < ROUNDS) costs.push(await costTo(host, () => look(host)))
      else waits.push(...(await rulingsDuring(look(host), host, cwd)))
    }
    // The preset covers a third of the calls, and each of those takes a whole ruling.
    const bounds = what.includes('preset') ? { must: 2000, aim: 1000 } : { must: 1000 }
    figures.push({ what: `After 3,000 calls: ${what}`, unit: 'ms', ours: percentile(costs, 0.5), ...bounds })
  }
  await host.stop()
  const what = 'A rule answers a call meanwhile, 95th percentile'
  return [...figures, { what, unit: 'ms', ours: percentile(waits, 0.95), must: 50 }]
}

async function rulingsDuring(look: Promise<unknown>, host: Server, cwd: string): Promise<number[]> {
  let isOver = false
  const over = look.then(() => {
    isOver = true
  })
  const times: number[] = []
  while (!isOver) times.push(await timed(() => gate(host, cwd, `tool7 part${calls}`)))
  await over
  return times
}
