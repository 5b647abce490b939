import { app } from 'electron'
import { declareAppProtocol, serveApp } from './appProtocol'
import { startAttention } from './attention/attention'
import { confineWindows } from './confinement'
import { openHosts } from './hosts/hosts'
import { keepHosting, showOnStart } from './instance'
import { installMenus } from './menus'
import { applyPreferences } from './preferences'
import { connectWindows } from './requests'
import { openSettings } from './settings'
import { MainWindow } from './windows/mainWindow'

export async function startApp(home: string, onFailure: (cause: unknown) => void): Promise<void> {
  declareAppProtocol()

  const settings = openSettings(home)
  const [hosts] = await Promise.all([openHosts(home, settings, onFailure), app.whenReady()])
  keepHosting(hosts)

  confineWindows()
  serveApp(hosts)
  installMenus()

  const window = new MainWindow(settings)
  const attention = startAttention(hosts, window, settings)
  const preferences = applyPreferences(home, settings, attention)
  connectWindows({ hosts, window, attention, settings, preferences })
  showOnStart(() => window.show())
}
