import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '../../platform/attempt'
import { replaceFile } from '../../platform/dataFolder'

/** The system's own, since a project's PATH could lead to any program. */
const PERL: string = '/usr/bin/perl'

/** The part of the shell launcher that starts `hooks/relay.pl`, which is built beside the script. */
export const RELAY_LINES: string = `# A running host answers most hooks itself, which spares them the start of Node.
relay=\${script%/*}/relay.pl
if [ "$1" = hook ] && [ -z "$SAYSO_URL$SAYSO_TOKEN" ] && [ -S "$SAYSO_HOME/host.sock" ] &&
  [ -f "$relay" ] && [ -x ${PERL} ] && { [ -x "$node" ] || node=$(command -v node); }; then
  unset PERL5OPT PERL5LIB PERLIO PERL_UNICODE
  export PERL_BADLANG=0
  exec ${PERL} "$relay" "$node" "$script" "$@"
fi
`

const STARTS_NODE = /^\[ -x "\$node" \] && exec /m

/** Brings a launcher of 0.1.0 up to date. The rest of it stays as it is, and so do the clients' hook lines. */
export function addRelayToLauncher(home: string): void {
  const path = join(home, 'bin', 'sayso-launcher')
  attempt(() => {
    const text = readFileSync(path, 'utf8')
    if (text.includes('relay.pl') || !STARTS_NODE.test(text)) return
    replaceFile(
      path,
      text.replace(STARTS_NODE, (line) => `${RELAY_LINES}\n${line}`),
      0o700,
    )
  })
}
