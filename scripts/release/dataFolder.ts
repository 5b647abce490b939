// Fills a data folder through this build, for every later build to open.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startTestHost } from '../../tests/support/host.ts'
import { fillQueue } from './fillQueue.ts'
import { fillTeam, PUSH_SERVICE } from './fillTeam.ts'

const CONFIG = {
  rules: {
    allow: ['Bash(ls:*)'],
    deny: ['Bash(make wipe)'],
    twoPeople: ['Bash(terraform apply:*)'],
    presets: ['read-only'],
  },
  push: { services: [PUSH_SERVICE] },
}

export async function recordDataFolder(folder: string): Promise<void> {
  const host = await startTestHost({
    before: (home) => writeFileSync(join(home, 'config.json'), JSON.stringify(CONFIG)),
  })
  const write = (name: string, value: object): void =>
    writeFileSync(join(folder, name), `${JSON.stringify(value, null, 2)}\n`)
  try {
    await fillQueue(host)
    const tokens = await fillTeam(host)
    const { token } = (await host.cli(['tokens', 'add', 'ci', '--role', 'agent', '--json'], { person: true }))
      .json
    const { json: exported } = await host.cli(['export'], { person: true })
    await host.kill('SIGTERM')

    for (const name of ['sayso.db', 'config.json']) copyFileSync(join(host.home, name), join(folder, name))
    const keys = JSON.parse(readFileSync(join(host.home, 'push-keys.json'), 'utf8'))
    write('push-keys.json', { ...keys, privateKey: 'A'.repeat(keys.privateKey.length) })
    // The tokens open nothing but this folder.
    write('held.json', { token, tokens, exported })
  } finally {
    await host.stop()
  }
}
