import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { app } from 'electron'
import { messageOf } from '../../shared/contract/errors'
import { dataFolder } from '../platform/dataFolder'
import { isDemoFolder } from '../platform/demoFolder'
import { SANDBOX_FLAGS } from '../platform/electronRuntime'
import { loginItem } from '../platform/loginItem'
import { loginArguments } from './instance'

/** Has the system start Sayso, with no window, when the person logs in. Returns why not, if it cannot. */
export function setStartAtLogin(home: string, on: boolean): string | undefined {
  if (isDemoFolder(home)) return on ? 'The demo changes nothing on this computer.' : undefined
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), ...SANDBOX_FLAGS, ...loginArguments(home)]
  const item = loginItem({
    program: process.execPath,
    args,
    isPackaged: app.isPackaged,
    hasDefaultFolder: home === dataFolder({}),
  })
  if ('problem' in item) return on ? item.problem : undefined
  try {
    if ('entry' in item) setAutostart(on, item.entry)
    else app.setLoginItemSettings({ openAtLogin: on, ...item.settings })
    return undefined
  } catch (cause) {
    return messageOf(cause)
  }
}

function setAutostart(on: boolean, entry: string): void {
  const file = join(app.getPath('appData'), 'autostart', 'sayso.desktop')
  if (on) {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, entry)
  } else {
    rmSync(file, { force: true })
  }
}
