// Real commits in the demo's folder, so that Sayso has evidence to gather for a push.
import { spawnSync } from 'node:child_process'
import { writeFiles } from './workspace'

const refund = (body: string): string => `import { archive, send, type Refund } from './bank'
import { sleep } from './time'

export async function pay(refund: Refund) {
${body}
  await archive(refund)
}
`

const ONCE = refund('  if (await send(refund)) return')

const FOR_EVER = refund(`  while (true) {
    if (await send(refund)) return
    await sleep(1000)
  }`)

const THREE_TIMES = refund(`  while (refund.attempts < 3) {
    if (await send(refund)) return
    refund.attempts += 1
    await sleep(1000 * 2 ** refund.attempts)
  }`)

const TEST = `test('a refund that fails once is sent again', async () => {
  bank.failNext(1)
  await pay(refund)
  expect(bank.sent).toHaveLength(2)
})
`

/** Where git is missing this does nothing, and the card says that it has no evidence. */
function git(...words: string[]): void {
  spawnSync('git', ['-c', 'user.name=Sayso demo', '-c', 'user.email=demo@example.invalid', ...words])
}

function commit(message: string, files: Record<string, string>): void {
  writeFiles('.', files)
  git('add', '--all')
  git('commit', '--no-verify', '--no-gpg-sign', '--message', message)
}

export function commitFirstTry(): void {
  git('init', '--initial-branch', 'main')
  commit('Pay refunds', { 'src/refunds.ts': ONCE })
  git('remote', 'add', 'origin', '../billing.git')
  git('update-ref', 'refs/remotes/origin/main', 'HEAD')
  commit('Retry a failed refund', { 'src/refunds.ts': FOR_EVER })
  commit('Test the retry', { 'src/refunds.test.ts': TEST })
}

export function commitSecondTry(): void {
  commit('Stop after three tries', { 'src/refunds.ts': THREE_TIMES })
}
