import { type LauncherKind, type LauncherPaths, NOTE } from './launcherKind'
import { shellLauncher } from './shellLauncher'

const set = (name: string, value: string): string => `set "${name}=${value.replaceAll('%', '%%')}"`

function text({ script, node, home }: LauncherPaths): string {
  return [
    '@echo off',
    `rem ${NOTE}`,
    'setlocal',
    set('script', script),
    set('node', node),
    `if not defined SAYSO_HOME ${set('SAYSO_HOME', home)}`,
    'if not exist "%script%" exit /b 0',
    'if not exist "%node%" set "node=node"',
    '"%node%" "%script%" %*',
    '',
  ].join('\r\n')
}

export const windowsLauncher: LauncherKind = {
  fileName: 'sayso-launcher.cmd',
  node: 'node.exe',
  text,
  pathsIn: (written) =>
    [...written.matchAll(/^set "(?:script|node)=(.+)"\r?$/gm)].map(([, path = '']) =>
      path.replaceAll('%%', '%'),
    ),
  hookLine: (launcher, words, client) =>
    client.windowsShell === 'cmd'
      ? `cmd /d /c if exist "${launcher}" "${launcher}" ${words}`
      : shellLauncher.hookLine(launcher, words, client),
  mcpCommand: (launcher) => ({ command: 'cmd', args: ['/d', '/c', launcher, 'mcp'] }),
}
