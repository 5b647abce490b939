import { type Figure, inTurns, medians, pause, timed } from './measure.ts'
import { fromManyClients, newFolder, nextCard, type Server, startFloor, startSayso } from './servers.ts'

/** From sending an answer to the waiting call having it. */
export async function wakeMs(server: Server): Promise<number> {
  const card = nextCard()
  const { id } = await server.agent('notify', card)
  const waiting = server.agent('wait', { id, agent: card.agent, waitMs: 60_000 })
  await pause(5)
  let answering: Promise<unknown> | undefined
  const ms = await timed(() => {
    answering = server.person('answer', { id, decision: 'approve' })
    return waiting
  })
  await answering
  return ms
}

export async function queueFigures(): Promise<Figure[]> {
  const ASKS = 2000
  const sides = { ours: await startSayso(newFolder()), floor: await startFloor(newFolder()) }
  const rates = await inTurns(7, sides, async (server) => {
    return (
      (ASKS * 1000) / (await timed(() => fromManyClients(ASKS, () => server.agent('notify', nextCard()))))
    )
  })
  const wakes = await inTurns(400, sides, wakeMs)
  await Promise.all([sides.ours.stop(), sides.floor.stop()])
  return [
    { what: 'Answer to the waiting call waking', unit: 'ms', ...medians(wakes), must: 1.5, aim: 1.3 },
    {
      what: 'Durable asks a second, 32 clients',
      unit: '/s',
      ...medians(rates),
      must: 1,
      aim: 1.5,
      higherIsBetter: true,
    },
  ]
}

export async function startFigures(): Promise<Figure[]> {
  const homes = { ours: newFolder(), floor: newFolder() }
  const sides = { ours: () => startSayso(homes.ours), floor: () => startFloor(homes.floor) }
  const samples = await inTurns(9, sides, async (start) => {
    const begun = performance.now()
    const server = await start()
    const ms = performance.now() - begun
    await pause(1000)
    const megabytes = server.megabytes()
    await server.stop()
    return { ms, megabytes }
  })
  return [
    {
      what: 'Idle memory of the headless host',
      unit: 'MB',
      ...medians(samples, ({ megabytes }) => megabytes),
      must: 1.8,
      aim: 1.3,
    },
    { what: 'Headless start to ready', unit: 'ms', ...medians(samples, ({ ms }) => ms), must: 6, aim: 3 },
  ]
}
