// Runs the suites named on the command line, or all the usual ones, and ends with one line that counts them.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import crossSpawn from 'cross-spawn'
import { hasDisplay, provideElectron } from '../main/platform/electronRuntime.ts'
import { findChromium, findProgram } from './chromium.ts'

interface Tally {
  passed: number
  failed: number
  skipped: number
}

/** Runs a test runner to its end, and says whether it passed. */
type Start = (command: string[], env?: NodeJS.ProcessEnv) => Promise<boolean>

interface Suite {
  /** Gets what the suite needs. If it cannot, it returns the one command that would. */
  lacks?(): string | undefined
  /** It mostly waits, so it runs beside the others, and its output is printed when it ends. */
  isAside?: boolean
  /** It runs only when it is named. */
  isExtra?: boolean
  run(name: string, report: string, start: Start): Promise<Tally>
}

const onLinux = process.platform === 'linux'
/** A window manager, and a way to press keys and read the focus. */
const X11_TOOLS = onLinux ? ['openbox', 'xdotool'] : []
const CLIENT_TOOLS = onLinux ? ['tmux', 'ip', 'Xvfb', 'xterm', ...X11_TOOLS] : ['tmux']
const DEBIAN_PACKAGES = [
  ...['chromium', 'xvfb', 'xauth', 'fonts-noto-color-emoji'],
  ...['iproute2', 'tmux', 'xterm', 'openbox', 'xdotool', 'zsh'],
]
const onDebian = existsSync('/etc/debian_version')
const GET_BROWSER = 'npx playwright install --with-deps chromium'

const SUITES: Record<string, Suite> = {
  unit: { run: vitest },
  integration: { run: vitest },
  compatibility: { run: vitest },
  stress: { lacks: () => programs(['zsh']), run: vitest },
  browser: { lacks: () => fromSystem(() => Boolean(findChromium()), GET_BROWSER), run: playwright },
  electron: { lacks: () => electron() ?? programs(X11_TOOLS), isAside: true, run: playwright },
  clients: { lacks: () => programs(CLIENT_TOOLS) ?? packages('tests/clients'), isAside: true, run: vitest },
  'more-clients': {
    lacks: () => programs(onLinux ? ['tmux', 'ip'] : ['tmux']) ?? packages('tests/more-clients'),
    isExtra: true,
    run: vitest,
  },
  conformance: { lacks: () => packages('tests/conformance'), isExtra: true, run: vitest },
  windows: {
    lacks: () => (process.platform === 'win32' ? undefined : (wine() ?? packages('tests/windows'))),
    isExtra: true,
    run: vitest,
  },
  install: { lacks: electron, isExtra: true, run: playwright },
}

function electron(): string | undefined {
  // Chromium's package brings the libraries that Electron needs too.
  return (
    fromSystem(() => hasDisplay() || Boolean(findProgram('xvfb-run') && findChromium()), GET_BROWSER) ??
    (provideElectron(process.cwd(), console.log) ? undefined : 'npx install-electron')
  )
}

function wine(): string | undefined {
  const isThere = (): boolean => process.arch === 'x64' && ['wine', 'wineserver'].every(findProgram)
  return fromSystem(isThere, "your package manager's install of Wine, on x64", [
    '--no-install-recommends',
    'wine',
    'wine64',
  ])
}

function packages(folder: string): string | undefined {
  const install = `npm ci --ignore-scripts --no-audit --prefix ${folder}`
  return succeeds(['npm', 'ls', '--silent', '--prefix', folder]) || succeeds(install.split(' '))
    ? undefined
    : install
}

function succeeds([program = '', ...args]: string[], env: NodeJS.ProcessEnv = {}): boolean {
  // On Windows npm is a batch file.
  return crossSpawn.sync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status === 0
}

function fromSystem(isThere: () => boolean, elsewhere: string, wanted = DEBIAN_PACKAGES): string | undefined {
  if (!isThere() && onDebian && process.getuid?.() === 0) {
    succeeds(['apt-get', 'update', '-qq'])
    succeeds(['apt-get', 'install', '-y', '-qq', ...wanted], { DEBIAN_FRONTEND: 'noninteractive' })
  }
  if (isThere()) return undefined
  // Ubuntu's Chromium is a snap, which Playwright cannot drive.
  const isUbuntu = onDebian && readFileSync('/etc/os-release', 'utf8').includes('ubuntu')
  return onDebian && !isUbuntu ? `sudo apt-get install ${wanted.join(' ')}` : elsewhere
}

function programs(names: string[]): string | undefined {
  return fromSystem(() => names.every(findProgram), `your package manager's install of ${names.join(', ')}`)
}

/** A runner that fails outside any test, or leaves no report, still counts as one failure. */
function tally<Report>(ok: boolean, file: string, read: (report: Report) => Tally): Tally {
  if (!existsSync(file)) return { passed: 0, failed: 1, skipped: 0 }
  const counts = read(JSON.parse(readFileSync(file, 'utf8')))
  return { ...counts, failed: Math.max(counts.failed, ok ? 0 : 1) }
}

async function vitest(name: string, report: string, start: Start): Promise<Tally> {
  const ok = await start([
    ...[process.execPath, 'node_modules/vitest/vitest.mjs', 'run', `--project=${name}`],
    ...['--reporter=default', '--reporter=json', `--outputFile.json=${report}`],
  ])
  return tally(ok, report, (all: Record<`num${'Total' | 'Passed' | 'Failed'}Tests`, number>) => ({
    passed: all.numPassedTests,
    failed: all.numFailedTests,
    skipped: all.numTotalTests - all.numPassedTests - all.numFailedTests,
  }))
}

async function playwright(name: string, report: string, start: Start): Promise<Tally> {
  // Also beside a real display: the tests' windows and global shortcut then stay off the person's desktop.
  const display = name !== 'browser' && findProgram('xvfb-run') ? ['xvfb-run', '-a'] : []
  const ok = await start(
    [
      ...[...display, process.execPath, 'node_modules/@playwright/test/cli.js', 'test'],
      ...[`--project=${name}`, '--reporter=list,json', `--output=test-results/${name}`],
    ],
    { PLAYWRIGHT_JSON_OUTPUT_FILE: report },
  )
  type Stats = Record<'expected' | 'unexpected' | 'flaky' | 'skipped', number>
  return tally(ok, report, ({ stats }: { stats: Stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  }))
}

function inWords({ passed, failed, skipped }: Tally): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped`
}

type Result = Tally & { name: string; words: string }

function starter(name: string, holdsOutput: boolean): Start {
  return async ([program = '', ...args], env = {}) => {
    const heading = `\n── ${name} ──`
    if (!holdsOutput) console.log(heading)
    const child = spawn(program, args, {
      stdio: holdsOutput ? 'pipe' : 'inherit',
      env: { ...process.env, ...env },
    })
    const held: Buffer[] = []
    for (const output of [child.stdout, child.stderr]) output?.on('data', (chunk) => held.push(chunk))
    const [status] = await once(child, 'close')
    if (holdsOutput) console.log(`${heading}\n${Buffer.concat(held)}`)
    return status === 0
  }
}

function notRun(name: string, fix: string): Result {
  const none = { name, passed: 0, failed: 0, skipped: 0 }
  return process.env.CI === 'true'
    ? { ...none, failed: 1, words: `could not run, which fails under CI. Run: ${fix}` }
    : { ...none, skipped: 1, words: `skipped. To include it, run: ${fix}` }
}

async function runInTurn(suites: [string, Suite][], holdsOutput: boolean): Promise<Result[]> {
  const results: Result[] = []
  for (const [name, { lacks, run }] of suites) {
    // Only now, so that the first suites run during the downloads.
    const fix = lacks?.()
    if (fix !== undefined) {
      results.push(notRun(name, fix))
      continue
    }
    const counts = await run(name, join(reports, `${name}.json`), starter(name, holdsOutput))
    results.push({ name, ...counts, words: inWords(counts) })
  }
  return results
}

const asked = process.argv.slice(2)
const unknown = asked.find((name) => !Object.hasOwn(SUITES, name))
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${Object.keys(SUITES).join(', ')}.`)
  process.exit(2)
}

const chosen = Object.entries(SUITES).filter(([name, { isExtra }]) =>
  asked.length > 0 ? asked.includes(name) : !isExtra,
)
const reports = mkdtempSync(join(tmpdir(), 'sayso-reports-'))
const inFront = chosen.filter(([, { isAside }]) => !isAside)
const aside = chosen.filter(([, { isAside }]) => isAside)
const ran = await Promise.all([runInTurn(inFront, false), runInTurn(aside, inFront.length > 0)])
const results = ran.flat()
rmSync(reports, { recursive: true })

const sum = (key: keyof Tally): number => results.reduce((total, result) => total + result[key], 0)
console.log()
for (const { name, words } of results) console.log(`${name.padEnd(14)} ${words}`)
console.log(`\n${inWords({ passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') })}`)
process.exitCode = sum('failed') > 0 ? 1 : 0
