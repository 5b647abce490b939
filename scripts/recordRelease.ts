// Records this version in tests/released. The compatibility suite holds every later build to that record.
import { cpSync, existsSync, globSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { recordDataFolder } from './release/dataFolder.ts'
import { recordSurface } from './release/surface.ts'

const root = resolve(import.meta.dirname, '..')
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const folder = join('tests', 'released', version)

if (existsSync(join(root, folder))) {
  console.error(`${folder} exists, and a release is recorded only once. Raise the version in package.json.`)
  process.exit(1)
}

function checkForOwnPaths(draft: string): void {
  const paths = [root, process.execPath, join(realpathSync(tmpdir()), 'sayso-')]
  for (const file of globSync('**/*.*', { cwd: draft })) {
    const bytes = readFileSync(join(draft, file))
    const path = paths.find((each) => bytes.includes(each))
    if (path) throw new Error(`${file} would hold ${path}, a path of this machine. Nothing was recorded.`)
  }
}

// Recorded elsewhere first, so that a failure leaves no half of a release behind.
const draft = mkdtempSync(join(tmpdir(), 'sayso-release-'))
try {
  await recordDataFolder(draft)
  await recordSurface(draft)
  checkForOwnPaths(draft)
  cpSync(draft, join(root, folder), { recursive: true })
  console.log(`Recorded ${folder}`)
} finally {
  rmSync(draft, { recursive: true })
}
