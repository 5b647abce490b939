// The files that `sayso setup` writes for each client, with placeholders for the paths of one machine.
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { startTestHost, testFolders } from '../../tests/support/host.ts'

/** Each file's text, by its path. */
export type SetupFiles = Record<string, string>

type Folders = Pick<ReturnType<typeof testFolders>, 'root' | 'home'>

/** Node comes before the installation, which may hold it. */
function placeholders({ root, home }: Folders): [placeholder: string, path: string][] {
  return [
    ['{{data}}', home],
    ['{{home}}', join(root, 'user')],
    ['{{node}}', process.execPath],
    ['{{install}}', resolve(import.meta.dirname, '../..')],
  ]
}

const withPlaceholders = (text: string, folders: Folders): string =>
  placeholders(folders).reduce((result, [placeholder, path]) => result.replaceAll(path, placeholder), text)

const withPaths = (text: string, folders: Folders): string =>
  placeholders(folders).reduce(
    (result, [placeholder, path]) => result.replaceAll(placeholder, () => path),
    text,
  )

/** For a client that is connected by hand, a file holds the entry that the person is told to paste. */
async function filesWrittenFor(client: string): Promise<SetupFiles> {
  // With no PATH it finds none of this machine's clients, whose versions would change what it writes.
  const folders = testFolders({ PATH: '' })
  try {
    const { json, stdout, stderr } = await folders.cli(['setup', client, '--json'])
    if (!json?.applied && !json?.entries)
      throw new Error(`\`sayso setup ${client}\` wrote nothing: ${stdout}${stderr}`)
    const { changes = [], entries = [] }: Record<string, { path: string; entry?: object }[]> = json
    const written = [...globSync(join(folders.home, 'bin/*')), ...changes.map(({ path }) => path)]
    const files = [
      ...written.map((path) => [path, readFileSync(path, 'utf8')]),
      ...entries.map(({ path, entry }) => [path, JSON.stringify(entry)]),
    ]
    return Object.fromEntries(files.map((file) => file.map((text) => withPlaceholders(text, folders))))
  } finally {
    await folders.stop()
  }
}

export async function readSetupFiles(): Promise<Record<string, SetupFiles>> {
  const host = await startTestHost()
  const { clients }: { clients: { id: string }[] } = await host.person('knownClients').finally(host.stop)
  return Object.fromEntries(await Promise.all(clients.map(async ({ id }) => [id, await filesWrittenFor(id)])))
}

/** Writes recorded files into a test's folders, pointing at this build. Returns them as written. */
export function restoreSetupFiles(recorded: SetupFiles, folders: Folders): SetupFiles {
  const files: SetupFiles = {}
  for (const [recordedPath, recordedText] of Object.entries(recorded)) {
    const path = withPaths(recordedPath, folders)
    const text = withPaths(recordedText, folders)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o700 : 0o600 })
    files[path] = text
  }
  return files
}
