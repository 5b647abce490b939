import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { spawnHost } from '../../platform/hostProcess'
import { builtFile } from '../../platform/installation'
import { command } from '../command'
import { CAST } from '../demo/cast'
import { TERMINALS } from '../demo/terminals'
import { layWorkspace } from '../demo/workspace'
import { type Launch, openApp } from '../desktopApp'

/** Any other variable could lead a client, git or Sayso to the person's real settings. */
const HARMLESS = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|TE?MP|TMPDIR|TZ|LANG|LC_\w+|LD_LIBRARY_PATH)$/i

function environmentIn(workspace: string): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => HARMLESS.test(name))
  return { ...Object.fromEntries(kept), HOME: workspace, USERPROFILE: workspace }
}

function startAgents(home: string, workspace: string): ChildProcess[] {
  return Object.entries({ ...CAST, ...TERMINALS }).map(([name, { folder }]) =>
    spawn(process.execPath, [builtFile('demoAgent'), name], {
      cwd: join(workspace, folder),
      env: { ...environmentIn(workspace), SAYSO_HOME: home, SAYSO_SESSION: folder },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    }),
  )
}

async function end(child: ChildProcess): Promise<void> {
  if (child.exitCode === null && child.signalCode === null && child.kill()) await once(child, 'exit')
}

export default command({
  audience: 'people',
  about: 'Try Sayso on a throwaway data folder, with agents that wait for your answers and react to them.',
  flags: { browser: { about: 'Print a link instead of opening the app' } },
  example: 'sayso demo',
  async run({ flags, output }) {
    const interrupted = new Promise((resolve) => {
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve)
    })
    const workspace = realpathSync(mkdtempSync(join(tmpdir(), 'sayso-demo-')))
    const home = join(workspace, 'data')
    const children: ChildProcess[] = []
    let app: Launch | undefined
    try {
      layWorkspace(workspace, home)
      const host = spawnHost(
        { home, kind: 'serve', ownerToken: process.env.SAYSO_PERSON_TOKEN },
        environmentIn(workspace),
      )
      children.push(host.child)
      const { url, pid, link } = await host.ready
      const hostEnded = once(host.child, 'exit')
      children.unshift(...startAgents(home, workspace))

      app = flags.browser ? undefined : await openApp(home, output)
      if (app && !app.opened) output.note(app.reason)
      const where = app?.opened ? 'The demo is open.' : `Open the demo in a browser:\n\n  ${link}\n`
      await output.result(
        { ok: true, home, url, pid, link },
        `${where}\nAnswer a card, or type a question into one. To ask your own, set SAYSO_HOME=${home}\nCtrl+C ends the demo and removes its folder.`,
      )
      await Promise.race([interrupted, hostEnded, ...(app?.opened ? [app.closed] : [])])
    } finally {
      // The app goes first, or it would take the folder over from the host.
      if (app?.opened) {
        app.close()
        await app.closed
      }
      for (const child of children) await end(child)
      rmSync(workspace, { recursive: true, force: true, maxRetries: 5 })
    }
  },
})
