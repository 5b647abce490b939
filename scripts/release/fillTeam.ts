// A team and its agents' work, in the Session "shop". tests/compatibility/teamFolder.test.ts looks for it.
import { createECDH, randomBytes } from 'node:crypto'
import type { TestHost } from '../../tests/support/host.ts'
import { done, type Reply } from './reply.ts'

/** No such name can exist. */
export const PUSH_SERVICE = 'https://push.sayso.invalid'

type Call = (operation: string, body: object) => Promise<Reply>
type Callers = Record<'owner' | 'member' | 'agent', Call>

const session = 'shop'
const about = { title: 'Claude Code', branch: 'cart', canBeWoken: true, namesItsProcess: false }

const bash = (command: string): object => ({ tool: 'Bash', input: { command }, call: command })

async function addSecondTry({ owner, member, agent }: Callers): Promise<void> {
  const origin = {
    client: about.title,
    said: 'The tests pass, so I will push.',
    task: 'Mend the cart',
    recent: [{ tool: 'Bash', text: 'npm test', ok: true }],
    subagent: 'publisher',
  }
  // As another machine reports them, so that no checkout of this one is named.
  const found = [{ kind: 'commits', title: '1 commit', pieces: [{ text: '1a2b3c4 Mend the cart (dev)' }] }]
  const findings = { found, seals: ['one-commit'] }
  const ask = async (command: string): Promise<string> =>
    (await agent('hookGate', { ...bash(command), hookCall: { likeness: command }, origin, findings })).outcome
      .id

  const first = await ask('git push --force origin cart')
  await member('answer', { id: first, comments: [{ text: 'Not by force', quote: '--force' }] })
  await agent('ack', { id: first, version: 1 })
  const id = await ask('git push origin cart')
  await member('assign', { id, to: 'owner' })
  await member('discuss', { id, text: '@owner is the freeze over?' })
  await member('snooze', { id, until: Date.now() + 3_600_000 })
  await owner('renameAgent', { session, name: 'coder', label: 'Cart mender' })
}

async function addActions({ member, agent }: Callers): Promise<void> {
  const approve = async (command: string, more: object = {}): Promise<Reply> => {
    const { id } = (await agent('gate', { ...bash(command), editable: true })).outcome
    await member('answer', { id, decision: 'approve', ...more })
    return agent('wait', { id })
  }
  const { id, digest } = await approve('make deploy', { input: { command: 'make rehearsal' } })
  await agent('spend', { id, version: 1, digest })
  await agent('ran', { id })
  await agent('ran', { id: (await approve('make tidy')).id, notRunBecause: 'The agent ended.' })
  for (const command of ['ls', 'make wipe']) await agent('gate', bash(command))
}

/** Gives the tokens of those whom it adds. */
export async function fillTeam(host: TestHost): Promise<Record<string, string>> {
  const owner: Call = (operation, body) => done(host.person(operation, body))
  const add = async (body: object): Promise<string> => (await owner('tokensAdd', body)).token
  const tokens = {
    member: await add({ name: 'member', role: 'person' }),
    reviewer: await add({ name: 'reviewer', role: 'person' }),
    leaver: await add({ name: 'leaver', role: 'person' }),
    laptop: await add({ name: 'laptop', role: 'agent', person: 'member' }),
  }
  const as =
    (token: string, always: object = {}): Call =>
    (operation, body) =>
      done(host.post(operation, { ...always, ...body }, token))
  const agent = as(tokens.laptop, { agent: 'coder', cwd: '/srv/shop' })
  const callers = { owner, agent, member: as(tokens.member) }

  await agent('hookEvent', { event: 'prompted', text: 'Mend the cart', about })
  await addActions(callers)
  await addSecondTry(callers)
  await agent('hookEvent', { agent: 'writer', event: 'stopped', text: 'Shall I publish the notes?', about })
  // As `--summary-file` sends Markdown from another machine.
  await agent('notify', { title: 'The notes', ui: 'info', summaryHtml: '<!--sayso markdown -->\n# Notes' })

  await callers.member('setPreferences', { paused: true })
  await owner('removePerson', { name: 'leaver' })
  await owner('setPerson', { name: 'member', sessions: [session] })
  // No card is in that Session, so nothing is ever pushed to them.
  await owner('setPerson', { name: 'reviewer', role: 'reviewer', sessions: ['docs'] })
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  }
  await as(tokens.reviewer)('subscribePush', {
    address: { endpoint: `${PUSH_SERVICE}/phone`, keys },
    settings: {
      origin: 'https://sayso.invalid',
      timeZone: 'Europe/Oslo',
      quietHours: { from: '22:00', to: '07:00' },
    },
  })
  return tokens
}
