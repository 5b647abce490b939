import { app } from 'electron'
import { chosenDataFolder, claimDataFolder, giveUp } from './desktop/instance'
import { keepCompiledCode } from './platform/compiledCode'
import { maskLog } from './platform/maskLog'

maskLog()

const home = chosenDataFolder()
const fail = (cause: unknown): void => void giveUp(home, cause)

async function main(): Promise<void> {
  if (!claimDataFolder(home)) return app.exit()
  keepCompiledCode(home)
  // Built as a `require`, so this is still before Electron is ready, as declaring a protocol must be.
  const { startApp } = await import('./desktop/startApp')
  await startApp(home, fail)
}

main().catch(fail)
