import { app } from 'electron'
import { declareAppProtocol, serveApp } from './desktop/appProtocol'
import { startAttention } from './desktop/attention/attention'
import { confineWindows } from './desktop/confinement'
import { openHosts } from './desktop/hosts/hosts'
import { chosenDataFolder, claimDataFolder, giveUp, keepHosting, showOnStart } from './desktop/instance'
import { installMenus } from './desktop/menus'
import { applyPreferences } from './desktop/preferences'
import { connectWindows } from './desktop/requests'
import { openSettings } from './desktop/settings'
import { MainWindow } from './desktop/windows/mainWindow'
import { maskLog } from './platform/maskLog'

maskLog()

const home = chosenDataFolder()
const fail = (cause: unknown): void => void giveUp(home, cause)

async function startApp(): Promise<void> {
  if (!claimDataFolder(home)) return app.exit()
  declareAppProtocol()

  const settings = openSettings(home)
  const [hosts] = await Promise.all([openHosts(home, settings, fail), app.whenReady()])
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

startApp().catch(fail)
