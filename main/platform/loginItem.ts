export interface Login {
  program: string
  args: string[]
  isPackaged: boolean
  hasDefaultFolder: boolean
}

/** A file for the autostart folder, settings for Electron to hand to the system, or why there can be neither. */
export type LoginItem =
  { entry: string } | { settings: { path?: string; args?: string[] } } | { problem: string }

export function loginItem(login: Login, system: NodeJS.Platform = process.platform): LoginItem {
  const { program, args, isPackaged, hasDefaultFolder } = login
  // Electron quotes the path and each argument, and would take quotes of ours as part of the text.
  if (system === 'win32') return { settings: { path: program, args } }
  if (system !== 'darwin') return { entry: autostartEntry([program, ...args]) }
  // It starts an app with no arguments.
  if (!isPackaged) return { problem: 'macOS starts only the packaged app at login.' }
  return hasDefaultFolder
    ? { settings: {} }
    : { problem: 'At login, macOS opens only the default data folder.' }
}

/** A freedesktop.org entry that runs `command` at login. */
function autostartEntry(command: string[]): string {
  return [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Sayso',
    'Comment=One inbox for everything your coding agents need from you',
    `Exec=${command.map(quoted).join(' ')}`,
    '',
  ].join('\n')
}

// The line is unescaped twice: as a value of the file, then as a command. % starts a field code.
function quoted(word: string): string {
  const asCommand = word.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%')
  return `"${asCommand.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}"`
}
