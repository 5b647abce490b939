import { homedir } from 'node:os'
import { win32 } from 'node:path'
import { windowsProgram } from '../../platform/startProgram'
import { type Command, type LauncherKind, type LauncherPaths, NOTE } from './launcherKind'
import { shellLauncher } from './shellLauncher'

// cmd.exe reads a batch file in the console's code page, which differs by country and by terminal.
// So the file stays ASCII where it can: a user's name reaches it through its own folder, or the user's.
const OWN_FOLDER = '%~dp0'
const USER_FOLDER = '%USERPROFILE%\\'
const isAscii = (text: string): boolean => /^[ -~]*$/.test(text)
const escaped = (text: string): string => text.replaceAll('%', '%%')

function spelt(path: string, folder: string): string {
  const ways = [
    escaped(path),
    OWN_FOLDER + escaped(win32.relative(folder, path)),
    USER_FOLDER + escaped(win32.relative(homedir(), path)),
  ]
  return ways.find(isAscii) ?? escaped(path)
}

/** `chcp` would swallow the hook's input, and its code page would outlast this file. */
const readAsUtf8 = (lines: string[]): string[] => [
  `for /f "tokens=2 delims=:." %%p in ('"%SystemRoot%\\System32\\chcp.com" ^<nul') do set "page=%%p"`,
  '"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul',
  ...lines,
  '"%SystemRoot%\\System32\\chcp.com" %page% <nul >nul',
]

function text({ script, node, home }: LauncherPaths): string {
  const folder = win32.join(home, 'bin')
  const paths = [`set "script=${spelt(script, folder)}"`, `set "node=${spelt(node, folder)}"`]
  return [
    '@echo off',
    `rem ${NOTE}`,
    'setlocal EnableExtensions DisableDelayedExpansion',
    ...(paths.every(isAscii) ? paths : readAsUtf8(paths)),
    `if not defined SAYSO_HOME set "SAYSO_HOME=${OWN_FOLDER}.."`,
    // Once Sayso is gone a client carries on, and an editor's entry learns to start its agent by itself.
    'if not exist "%script%" if "%~1"=="acp" exit /b 1',
    'if not exist "%script%" exit /b 0',
    // A bare `node` would first be looked for in the agent's folder.
    'if not exist "%node%" for %%n in (node.exe) do set "node=%%~$PATH:n"',
    'if not exist "%node%" goto none',
    '"%node%" "%script%" %*',
    'exit /b %errorlevel%',
    ':none',
    'echo Sayso found no Node. Install Node 20 or later, then run `sayso setup` again. 1>&2',
    'exit /b 1',
    '',
  ].join('\r\n')
}

/**
 * Clients and PowerShell quote a path only if it has a space, and cmd.exe would split it at an `&`.
 * Such a path gets a step with a space, which Windows drops with the `..` before it looks at the disk.
 */
const quotable = (path: string): string =>
  /[&^(),;=]/.test(path) && !path.includes(' ') ? path.replace(/\\(?=[^\\]*$)/, '\\in quotes\\..\\') : path

/** A batch file needs cmd.exe, which keeps the quotes of a line that starts with `if`. */
function program(launcher: string, words: string[]): Command {
  const path = quotable(launcher)
  return { command: windowsProgram('cmd.exe'), args: ['/d', '/c', 'if', 'exist', path, path, ...words] }
}

export const windowsLauncher: LauncherKind = {
  fileName: 'sayso-launcher.cmd',
  node: 'node.exe',
  text,
  pathsIn: (written, home) =>
    [...written.matchAll(/^set "(?:script|node)=(%~dp0|%USERPROFILE%\\)?(.+)"\r?$/gm)].map(
      ([, start, path = '']) =>
        win32.resolve(
          start === USER_FOLDER ? homedir() : win32.join(home, 'bin'),
          path.replaceAll('%%', '%'),
        ),
    ),
  hookLine(launcher, words, { windowsShell }) {
    const path = quotable(launcher)
    // PowerShell reads this line as cmd.exe does, and Codex may use either.
    if (windowsShell === 'cmd') return `cmd /d /c if exist "${path}" "${path}" ${words}`
    return windowsShell === 'powershell'
      ? powerShellLine(launcher, words)
      : shellLauncher.hookLine(launcher, words, { windowsShell })
  },
  hookProgram: program,
  proxyCommand(launcher, agent) {
    const path = quotable(launcher)
    const asks = ['call', path, ...'acp --help <nul >nul 2>nul'.split(' ')]
    const alone = ['if', 'errorlevel', '1', '(', ...agent, ')']
    const through = ['else', '(', path, 'acp', '--', ...agent, ')']
    return { command: windowsProgram('cmd.exe'), args: ['/d', '/c', ...asks, '&', ...alone, ...through] }
  },
  mcpCommand: (launcher) => program(launcher, ['mcp']),
}

/** Without the `exit`, PowerShell turns every failure's code into 1. */
function powerShellLine(launcher: string, words: string): string {
  const path = `'${launcher.replace(/['‘-‛]/g, '$&$&')}'`
  return `if (Test-Path -LiteralPath ${path}) { & ${path} ${words}; exit $LASTEXITCODE }`
}

/** Whether a line, or a program and its arguments joined by spaces, is a hook in one of the forms above. */
export const isWindowsHook = (line: string, id: string): boolean =>
  new RegExp(
    String.raw`^(cmd /d /c if exist |.*\\cmd\.exe /d /c if exist |if \(Test-Path -LiteralPath ).*sayso-launcher\.cmd["']? hook ${id}( --[\w-]+)*(; exit \$LASTEXITCODE \})?$`,
    'i',
  ).test(line)
