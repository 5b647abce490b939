/** Plain facts about an operating system. What must also act differently has a file of its own in this folder. */
export interface System {
  /** Agents and people run commands in PowerShell, and a script is a batch file. */
  usesPowerShell: boolean
  /** Without them, a folder is as private as the one around it. */
  hasFileModes: boolean
  ignoresCaseOfVariables: boolean
  /** Its shell looks for a program in the current folder first, and adds the file's ending. */
  looksInCurrentFolder: boolean
  /** A hook's parent is its client, and not a shell in between. */
  hookSeesClient: boolean
  /** The screen has one menu bar for all apps. It colours a tray icon itself, and any click opens the icon's menu. */
  hasMenuBar: boolean
  /** A click on such a window does not bring the app's other windows forward. */
  hasPanels: boolean
  /** It passes no argument to an app that starts at login, and says so when asked. */
  tellsOfLogin: boolean
  /** It shows no notification of an app that has not given its id. */
  needsAppId: boolean
}

export function describeSystem(platform: NodeJS.Platform): System {
  const isWindows = platform === 'win32'
  const isMac = platform === 'darwin'
  return {
    usesPowerShell: isWindows,
    hasFileModes: !isWindows,
    ignoresCaseOfVariables: isWindows,
    looksInCurrentFolder: isWindows,
    hookSeesClient: !isWindows,
    hasMenuBar: isMac,
    hasPanels: isMac,
    tellsOfLogin: isMac,
    needsAppId: isWindows,
  }
}

export const thisSystem: System = describeSystem(process.platform)
