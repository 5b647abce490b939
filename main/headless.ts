import { toFailure } from '../shared/contract/errors'
import { keepCompiledCode } from './platform/compiledCode'
import { FolderHasHost, type HeadlessOptions, type Ready, type StartReport } from './platform/hostProcess'
import { maskLog } from './platform/maskLog'
import { releaseMemory } from './platform/releaseMemory'

/** By then the call that started the host has been served. */
const SETTLED_MS = 750

/** Runs a host with no window in this process, until a signal ends it. */
export async function runHeadless(options: HeadlessOptions): Promise<Ready> {
  maskLog()
  keepCompiledCode(options.home)
  const { startHost } = await import('./startHost')
  const host = await startHost(options)
  new Promise((signalled) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, signalled)
  })
    .then(host.stop)
    .then(() => process.exit(0))
  setTimeout(releaseMemory, SETTLED_MS).unref()
  const link = options.kind === 'serve' ? host.signInLink() : undefined
  return { ready: true, url: host.url, pid: process.pid, link }
}

async function runForParent(options: HeadlessOptions): Promise<void> {
  const report = (what: StartReport, then: () => void): void => void process.send?.(what, then)
  // Whoever kills `sayso serve` means its host too, even by a signal that cannot be passed on.
  if (options.kind === 'serve') process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'))
  try {
    report(await runHeadless(options), () => {})
  } catch (cause) {
    report({ ...toFailure(cause), folderHasHost: cause instanceof FolderHasHost }, () => process.exit(1))
  }
}

if (process.argv[1] === import.meta.filename) process.once('message', runForParent)
