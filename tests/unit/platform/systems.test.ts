import { EventEmitter } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { dataFolder, socketPath } from '../../../main/platform/dataFolder'
import { foldersOnPath, withVariables } from '../../../main/platform/environment'
import { findProgram, installFolders, programIn } from '../../../main/platform/findProgram'
import { whenLetGo } from '../../../main/platform/heldFiles'
import { hideWindow } from '../../../main/platform/hideWindow'
import { loginItem } from '../../../main/platform/loginItem'
import { notificationBody } from '../../../main/platform/notificationText'
import { describeSystem } from '../../../main/platform/system'
import { describeProcess, ttyOf } from '../../../main/platform/terminals/askSystem'
import { editorFolder, userCaches } from '../../../main/platform/userFolders'

const SYSTEMS = ['linux', 'darwin', 'win32'] as const
const onEach = <T>(work: (system: NodeJS.Platform) => T) => SYSTEMS.map(work)

const root = mkdtempSync(join(tmpdir(), 'sayso-systems-'))
afterAll(() => rmSync(root, { recursive: true }))

test('each system has its own data folder, and Windows has no socket', () => {
  expect(onEach((system) => dataFolder({ APPDATA: root }, system))).toEqual([
    join(homedir(), '.local/share/sayso'),
    join(homedir(), 'Library/Application Support/Sayso'),
    join(root, 'Sayso'),
  ])
  expect(onEach((system) => socketPath('/data', system) !== undefined)).toEqual([true, true, false])
})

test("each system has its own place for an editor's settings and for caches", () => {
  const env = { HOME: '/home', USERPROFILE: '/profile', XDG_CONFIG_HOME: '/settings', LOCALAPPDATA: '/local' }
  expect(onEach((system) => editorFolder('Zed', env, system))).toEqual(
    ['/settings/zed', '/home/.config/zed', '/profile/AppData/Roaming/Zed'].map((path) => join(path)),
  )
  expect(onEach((system) => userCaches(env, system))).toEqual([
    join('/home/.cache'),
    join('/home/Library/Caches'),
    '/local',
  ])
})

test.each(SYSTEMS)('on %s, commands, variables and the launcher follow the system', async (system) => {
  vi.resetModules()
  vi.doMock('../../../main/platform/system', () => ({ thisSystem: describeSystem(system) }))
  const { shellCall } = await import('../../../main/clients/acp/readCall')
  const { ALWAYS_BOUND } = await import('../../../main/sdk/gate/variableTables')
  const { launcherPath } = await import('../../../main/clients/setup/launcher')
  const onWindows = system === 'win32'
  expect(shellCall('ls', undefined, root).tool).toBe(onWindows ? 'PowerShell' : 'Bash')
  expect(ALWAYS_BOUND.test('aws_profile')).toBe(onWindows)
  expect(launcherPath(root).endsWith('.cmd')).toBe(onWindows)
})

test('only on Windows is a variable the same in any letter case', () => {
  const changed = (system: NodeJS.Platform) =>
    withVariables({ Path: 'a', token: 't' }, { PATH: 'b', TOKEN: undefined }, system)
  const apart = { Path: 'a', token: 't', PATH: 'b' }
  expect(onEach(changed)).toEqual([apart, apart, { PATH: 'b' }])
  expect(foldersOnPath({ Path: '"C:\\My tools";C:\\bin;' }, 'win32')).toEqual(['C:\\My tools', 'C:\\bin'])
})

describe('a program', () => {
  function install(...names: string[]) {
    for (const name of names) {
      mkdirSync(dirname(join(root, name)), { recursive: true })
      writeFileSync(join(root, name), '', { mode: 0o755 })
    }
  }

  test("is npm's .cmd file on Windows, and never one that only lies in the current folder", () => {
    install('npm/codex', 'npm/codex.cmd', 'npm/codex.ps1', 'project/codex.exe')
    const where = { cwd: join(root, 'project'), env: { PATH: '../npm' } }
    expect(onEach((system) => findProgram('codex', where, system))).toEqual(
      ['npm/codex', 'npm/codex', 'npm/codex.cmd'].map((name) => join(root, name)),
    )
    expect(findProgram('./codex', where, 'win32')).toBe(join(root, 'project/codex.exe'))
  })

  test('is found where installers put it, by an app that lacks the PATH of a shell', () => {
    install('.volta/bin/claude', 'AppData/Roaming/npm/claude.cmd')
    expect(onEach((system) => programIn(installFolders(root, {}, system), 'claude', system))).toEqual(
      ['.volta/bin/claude', '.volta/bin/claude', 'AppData/Roaming/npm/claude.cmd'].map((name) =>
        join(root, name),
      ),
    )
    expect(installFolders(root, { PATH: '/usr/bin:/bin:/usr/sbin:/sbin' }, 'darwin')).toContain(
      '/opt/homebrew/bin',
    )
  })
})

test('only Windows tries again for a file that is held, and for nothing else', () => {
  const tries = (code: string) => (system: NodeJS.Platform) => {
    let count = 0
    try {
      whenLetGo(() => {
        if (++count < 3) throw Object.assign(new Error(code), { code })
      }, system)
      return count
    } catch {
      return `failed at ${count}`
    }
  }
  expect(onEach(tries('EPERM'))).toEqual(['failed at 1', 'failed at 1', 3])
  expect(tries('ENOENT')('win32')).toBe('failed at 1')
})

test('a login item keeps a path with spaces whole', () => {
  const login = {
    program: '/opt/My $5 apps/100%/sayso',
    args: ['--data-folder=/a b'],
    isPackaged: true,
    hasDefaultFolder: true,
  }
  expect(onEach((system) => loginItem(login, system))).toEqual([
    { entry: expect.stringContaining(String.raw`Exec="/opt/My \\$5 apps/100%%/sayso" "--data-folder=/a b"`) },
    { settings: {} },
    { settings: { path: login.program, args: login.args } },
  ])
  expect(loginItem({ ...login, isPackaged: false }, 'darwin')).toHaveProperty('problem')
  expect(loginItem({ ...login, hasDefaultFolder: false }, 'darwin')).toHaveProperty('problem')
})

test('on macOS a window leaves full screen before it hides', () => {
  const steps = (system: NodeJS.Platform) => {
    const done: string[] = []
    const window = Object.assign(new EventEmitter(), {
      isFullScreen: () => true,
      setFullScreen: (on: boolean) => done.push(`full screen ${on}`),
      hide: () => done.push('hide'),
    })
    hideWindow(window, system)
    done.push('later')
    window.emit('leave-full-screen')
    return done.join(', ')
  }
  expect(onEach(steps)).toEqual(['hide, later', 'full screen false, later, hide', 'hide, later'])
})

test("a notification's body is escaped only where it is markup", () => {
  expect(onEach((system) => notificationBody('a <b> & c', system))).toEqual([
    'a &lt;b&gt; &amp; c',
    'a <b> & c',
    'a <b> & c',
  ])
})

describe('a process', () => {
  test.skipIf(process.platform === 'win32')('is described by the real `ps`, as on macOS', () => {
    expect(describeProcess(process.pid, 'darwin')).toMatchObject({ pid: process.pid, parent: process.ppid })
    expect(describeProcess(2 ** 22 + 1, 'darwin')).toBeUndefined()
  })

  test("gives its terminal on macOS, which is not asked again for each of the client's tool calls", () => {
    const ps = vi.fn(() => '  501   400 ttys003  claude --resume\n')
    expect([ttyOf(501, 'darwin', ps), ttyOf(501, 'darwin', ps)]).toEqual(['/dev/ttys003', '/dev/ttys003'])
    expect(ttyOf(502, 'win32', ps)).toBeUndefined()
    expect(ps).toHaveBeenCalledOnce()
    expect(ttyOf(503, 'darwin', () => '503 1 ?? codex app-server\n')).toBeUndefined()
  })

  test('gives its arguments on Windows, or nothing if PowerShell does not', () => {
    const said = '812 640 ? "C:\\Program Files\\codex.exe" app-server\r\n'
    expect(describeProcess(900, 'win32', () => said)).toMatchObject({
      pid: 812,
      args: expect.arrayContaining(['app-server']),
    })
    expect(describeProcess(900, 'win32', () => '  ? \r\n')).toBeUndefined()
  })
})
