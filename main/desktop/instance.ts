import { accessSync, constants, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app, dialog, powerMonitor, shell } from 'electron'
import { messageOf, SaysoError, toFailure } from '../../shared/contract/errors'
import { dataFolder } from '../platform/dataFolder'
import { thisSystem } from '../platform/system'
import type { HostLink } from './hosts/hostLink'

// A login item carries arguments, but no environment.
const FOLDER_SWITCH = 'data-folder'
const BACKGROUND_SWITCH = 'background'

export function loginArguments(home: string): string[] {
  return [`--${FOLDER_SWITCH}=${home}`, `--${BACKGROUND_SWITCH}`]
}

export function chosenDataFolder(): string {
  return app.commandLine.getSwitchValue(FOLDER_SWITCH) || dataFolder()
}

/** False when the folder already has an app, which is then asked to show itself. */
export function claimDataFolder(home: string): boolean {
  // Electron's lock is on this folder, so each data folder gets an app of its own.
  const own = join(home, 'desktop')
  try {
    mkdirSync(own, { recursive: true, mode: 0o700 })
    accessSync(own, constants.W_OK)
  } catch (cause) {
    throw new SaysoError(
      'ERR_STORAGE',
      `Cannot write to the data folder ${home}: ${messageOf(cause)}`,
      'Make it writable, or set SAYSO_HOME to another folder.',
    )
  }
  app.setPath('userData', own)
  if (thisSystem.needsAppId) app.setAppUserModelId(app.isPackaged ? 'app.sayso' : process.execPath)
  return app.requestSingleInstanceLock()
}

/** Shows the window now, unless this is a start at login, and whenever the app is started again. */
export function showOnStart(show: () => void): void {
  const atLogin =
    app.commandLine.hasSwitch(BACKGROUND_SWITCH) ||
    (thisSystem.tellsOfLogin && app.getLoginItemSettings().wasOpenedAtLogin)
  if (!atLogin) show()
  app.on('second-instance', () => show()).on('activate', () => show())
  // `sayso` waits for this line, then leaves and closes the pipe.
  process.stdout.on('error', () => {}).write('Sayso is open.\n')
}

/** The host outlives the windows and the computer's sleep, and stops cleanly on Quit. */
export function keepHosting(host: HostLink): void {
  powerMonitor.on('resume', () => host.wake())
  app.on('window-all-closed', () => {})
  app.once('will-quit', (event) => {
    event.preventDefault()
    void host.close().finally(() => app.exit())
  })
}

/** Says why there can be no host, and quits. The data folder is left as it is. */
export async function giveUp(home: string, cause: unknown): Promise<void> {
  const { message, next } = toFailure(cause).error
  console.error(`Sayso cannot start. ${message} ${next}`)
  await app.whenReady()
  // With no window open, Electron on Linux was seen to hang after the asynchronous form.
  const response = dialog.showMessageBoxSync({
    type: 'error',
    title: 'Sayso',
    message: 'Sayso cannot start',
    detail: `${message}\n\n${next}`,
    buttons: ['Quit', 'Show the data folder'],
    defaultId: 0,
    cancelId: 0,
  })
  if (response === 1) await shell.openPath(home)
  app.exit(1)
}
