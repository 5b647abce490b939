import { type LauncherKind, type LauncherPaths, NOTE } from './launcherKind'
import { RELAY_LINES } from './relayLines'

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`

function text({ script, node, home }: LauncherPaths): string {
  return `#!/bin/sh
# ${NOTE}
script=${quoted(script)}
node=${quoted(node)}
[ -n "$SAYSO_HOME" ] || export SAYSO_HOME=${quoted(home)}

if [ ! -e "$script" ]; then
  # Installed again elsewhere, as under a new Node; else uninstalled, and the client carries on without it.
  command -v sayso >/dev/null && exec sayso "$@"
  exit 0
fi

${RELAY_LINES}
[ -x "$node" ] && exec "$node" "$script" "$@"
command -v node >/dev/null && exec node "$script" "$@"
for node in /opt/homebrew/bin/node /usr/local/bin/node "$HOME"/.volta/bin/node \\
  "\${NVM_DIR:-$HOME/.nvm}"/versions/node/v[2-9]?.*/bin/node \\
  "$HOME"/.local/share/fnm/aliases/default/bin/node \\
  "$HOME"/.local/share/mise/shims/node "$HOME"/.asdf/shims/node; do
  [ -x "$node" ] && exec "$node" "$script" "$@"
done
echo 'Sayso found no Node. Install Node 20 or later, then run \`sayso setup\` again.' >&2
exit 1
`
}

export const shellLauncher: LauncherKind = {
  fileName: 'sayso-launcher',
  node: 'node',
  text,
  pathsIn: (written) =>
    [...written.matchAll(/^(?:script|node)='(.+)'$/gm)].map(([, path = '']) => path.replaceAll("'\\''", "'")),
  hookLine: (launcher, words) =>
    `launcher=${quoted(launcher)}; [ ! -e "$launcher" ] || exec "$launcher" ${words}`,
  proxyCommand: (launcher, agent) => ({
    command: '/bin/sh',
    args: [
      '-c',
      '[ -z "$("$0" acp --help 2>/dev/null </dev/null)" ] || exec "$0" acp -- "$@"; exec "$@"',
      launcher,
      ...agent,
    ],
  }),
  mcpCommand: (launcher) => ({ command: launcher, args: ['mcp'] }),
}
