// A machine on which an earlier release's `sayso setup` ran, and which now has today's build.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { parse as parseToml } from 'smol-toml'
import { onTestFinished } from 'vitest'
import type { SetupFiles } from '../../scripts/release/setupFiles'
import type { TestHost } from '../support/host'

export type Program = { command: string; args: string[] }

const programOf = ({ command, args }: Program) => ({ command, args })

export const textOf = (files: SetupFiles, name: RegExp) =>
  Object.entries(files).find(([path]) => name.test(path))?.[1]

const jsonIn = (files: SetupFiles): any[] =>
  Object.entries(files).flatMap(([path, text]) => (path.endsWith('.json') ? JSON.parse(text) : []))

/** `name` is the line's event, and says whether it is the one that wakes. */
export function hookLinesIn(
  files: SetupFiles,
): { name: string; event: string; shell: string; line: string }[] {
  const events = jsonIn(files).flatMap(({ hooks = {} }) => Object.entries<any[]>(hooks))
  return events.flatMap(([event, groups]) =>
    groups
      .flatMap((group) => group.hooks ?? group)
      .map(({ bash, command: line = bash }) => ({
        name: line.includes(' --wake') ? `${event}, to wake` : event,
        event,
        shell: bash ? '/bin/bash' : '/bin/sh',
        line,
      })),
  )
}

export function mcpEntriesIn(files: SetupFiles): Program[] {
  const toml: any = parseToml(textOf(files, /\.toml$/) ?? '')
  return [toml.mcp_servers, ...jsonIn(files).map(({ mcpServers }) => mcpServers)]
    .flatMap((servers) => servers?.sayso ?? [])
    .map(programOf)
}

/** What the person pasted into an editor's settings. */
export const editorEntriesIn = (files: SetupFiles): Program[] =>
  jsonIn(files)
    .flatMap(({ agent_servers = {} }) => Object.values<Program>(agent_servers))
    .map(programOf)

/** With no SAYSO_HOME and nothing on PATH, only the launcher can find the data folder, Node and Sayso. */
export const clientEnv = (host: TestHost) => ({
  HOME: host.env.HOME!,
  PATH: join(host.root, 'empty'),
  SAYSO_AUTOSTART: '0',
})

/** Runs a hook line as the clients do: in a shell, with the event on standard input. */
export function runHookLine(
  host: TestHost,
  { shell, line }: { shell: string; line: string },
  event: { cwd: string },
) {
  return new Promise<{ code: number | null; stderr: string; json: any }>((resolve) => {
    const child = execFile(
      shell,
      ['-c', line],
      { cwd: event.cwd, env: clientEnv(host) },
      (_, stdout, stderr) =>
        resolve({
          code: child.exitCode,
          stderr,
          json: stdout.startsWith('{') ? JSON.parse(stdout) : undefined,
        }),
    )
    child.stdin!.on('error', () => {}).end(JSON.stringify(event))
    onTestFinished(() => void child.kill('SIGKILL'))
  })
}
