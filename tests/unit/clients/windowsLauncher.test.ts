import { expect, test } from 'vitest'
import { clientNamed } from '../../../main/clients/clientNamed'
import { installedHooks } from '../../../main/clients/setup/hookEntries'
import { windowsLauncher } from '../../../main/clients/setup/windowsLauncher'

const USER = "C:\\Users\\Zoë O'Neil"
const home = `${USER}\\AppData\\Roaming\\Sayso`
const launcher = `${home}\\bin\\sayso-launcher.cmd`
const claude = clientNamed('claude-code')

test.each([
  ['C:\\100%\\sayso.cjs', 'C:\\Program Files\\nodejs\\node.exe', true],
  [`${USER}\\AppData\\Roaming\\npm\\sayso.cjs`, `${USER}\\scoop\\node.exe`, true],
  ['D:\\工具\\sayso.cjs', `${USER}\\Téléchargements\\node.exe`, false],
])('the launcher for %s and %s names both, in ASCII: %s', (script, node, isAscii) => {
  const text = windowsLauncher.text({ script, node, home })
  expect(windowsLauncher.pathsIn(text, home)).toEqual([script, node])
  expect(/^[ -~\r\n]+$/.test(text)).toBe(isAscii)
  expect(text.includes('65001')).toBe(!isAscii)
})

test("each form of hook is known again, 0.1.0's among them, and a person's own is not", () => {
  const lines = (['bash', 'cmd', 'powershell'] as const).map((windowsShell) =>
    windowsLauncher.hookLine(launcher, 'hook claude-code --wake', { windowsShell }),
  )
  const ours = [
    ...lines.map((command) => ({ command })),
    windowsLauncher.hookProgram!(launcher, ['hook', 'claude-code']),
  ]
  const theirs = [
    { command: 'cmd.exe', args: ['/c', 'sayso', 'hook', 'claude-code'] },
    { command: `${lines[1]} & notify` },
    windowsLauncher.hookProgram!(launcher, ['hook', 'codex']),
  ]
  const text = JSON.stringify({ hooks: { Stop: [{ hooks: [...theirs, ...ours] }] } })
  expect(installedHooks(text, claude).map(({ entry }) => entry)).toEqual(ours)
  expect(lines[2]).toContain("O''Neil")
})
