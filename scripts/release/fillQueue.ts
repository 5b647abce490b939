// One of each kind of card and reply, in the Session "billing". tests/compatibility/dataFolder.test.ts looks for them.
import type { TestHost } from '../../tests/support/host.ts'
import { done, type Reply } from './reply.ts'

export async function fillQueue(host: TestHost): Promise<void> {
  const agent = (operation: string, body: object): Promise<Reply> =>
    done(host.agent(operation, { agent: 'worker', cwd: '/srv/billing', ...body }))
  const person = (operation: string, body: object): Promise<Reply> => done(host.person(operation, body))
  const gated = async (command: string): Promise<string> =>
    (await agent('gate', { tool: 'Bash', input: { command }, home: '/home/user', call: command })).outcome.id

  const choices = ['Keep it (recommended)', { label: 'Drop it', detail: 'Frees 4 GB.' }]
  const picked = await agent('notify', {
    title: 'The old table?',
    choices,
    key: 'table',
    links: [{ path: 'plan.md' }],
  })
  await person('answer', { id: picked.id, picks: ['Drop it'], text: 'Archivé ✓' })
  await agent('ack', { id: picked.id, version: 1 })

  const updated = await agent('notify', {
    title: 'Deploy?',
    ui: 'approve',
    expires: '2h',
    summaryHtml: '<h1>Its own page</h1>',
  })
  await person('answer', { id: updated.id, text: 'Where to?' })
  await agent('relay', { id: updated.id, agent: 'lead' })
  await agent('took', { id: updated.id, agent: 'lead', as: 'question' })
  await agent('update', { id: updated.id, agent: 'lead', context: 'To staging.', whatChanged: 'Says where' })

  const undelivered = await agent('notify', {
    title: 'Cache clean-up.\nRemove old thumbnails? Recommended: no.',
  })
  await person('answer', { id: undelivered.id, picks: ['No'] })
  await agent('withdraw', { id: (await agent('notify', { title: 'Never mind?' })).id })
  await agent('notify', { title: 'The build is green', ui: 'info' })

  await person('allow', {
    id: await gated('make test'),
    version: 1,
    rules: ['Bash(make test)'],
    scope: 'agent',
  })
  await person('answer', { id: await gated('terraform apply'), decision: 'approve' })
  await agent('report', { state: 'working', summary: 'Halfway' })
  await agent('post', { tool: 'list_backups', result: [] })
  await person('message', { session: 'billing', text: '@worker thanks' })
  await person('setPreferences', { undoMs: 5000 })
}
