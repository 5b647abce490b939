import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { DISPLAY_ENV, electronProgram, expect, ROOT, test } from '../support/electron'
import { endHost, expectQuickHook, expectWholeAndNoMore, run } from './installed'

const NPM = process.env.npm_execpath!
const USES_THE_SDK = `import * as sdk from 'sayso'
const names: (keyof typeof sdk)[] = ['ask']
// @ts-expect-error With no types, this would be allowed.
const wrong: keyof typeof sdk = 'nothingOfTheKind'
console.log(typeof sdk[names[0]], wrong in sdk)
`

let work: string
const nodes: Record<string, string> = { 24: process.execPath }
const sources: Record<string, string> = { 'a git address': `git+${pathToFileURL(ROOT)}` }

/** The machine's own settings for npm, with nothing of this checkout on the path. */
function shellWith(node: string) {
  const folders = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes('node_modules'))
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(local_prefix|global_prefix|prefix|globalconfig|loglevel)$/.test(name),
  )
  return { ...Object.fromEntries(kept), PATH: [dirname(node), ...folders].join(delimiter) }
}

const npm = (node: string, cwd: string, ...args: string[]) =>
  run(node, [NPM, ...args], { cwd, env: shellWith(node) })

test.beforeAll(async () => {
  test.setTimeout(10 * 60_000)
  work = mkdtempSync(join(tmpdir(), 'sayso install '))
  await npm(process.execPath, work, 'install', '--prefix', work, 'node@20')
  nodes[20] = join(work, 'node_modules/node/bin/node')
  const packed = await npm(process.execPath, ROOT, 'pack', '--silent', '--pack-destination', work)
  sources['the tarball'] = join(work, packed.trim().split('\n').at(-1)!)
})
test.afterAll(() => rmSync(work, { recursive: true }))

for (const source of ['the tarball', 'a git address']) {
  for (const scope of ['in a project', 'with -g']) {
    for (const major of ['20', '24']) {
      test(`installed from ${source} ${scope} on Node ${major}, sayso asks, answers, opens the app and sets up a quick hook`, async ({
        folders,
      }) => {
        const { cwd, home, hostFile } = folders
        const node = nodes[major]!
        const global = scope === 'with -g'
        writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }')
        await npm(node, cwd, 'install', ...(global ? ['-g', '--prefix', cwd] : []), sources[source]!)

        const modules = join(cwd, global ? 'lib/node_modules/sayso/node_modules' : 'node_modules')
        expect(existsSync(join(modules, 'electron/install.js'))).toBe(true)
        expect(existsSync(join(modules, 'electron/dist')), 'Electron is fetched only on first use').toBe(
          false,
        )
        expectWholeAndNoMore(join(cwd, global ? 'lib' : '', 'node_modules/sayso'), cwd)

        const env = { ...folders.env, PATH: shellWith(node).PATH, SAYSO_AUTOSTART: '1' }
        const sayso = (args: string[], more = {}) =>
          run(join(cwd, global ? 'bin/sayso' : 'node_modules/.bin/sayso'), args, {
            cwd,
            env: { ...env, ...more },
          })
        const card = ['notify', '--ui', 'approve', '--title', 'Ship it?', '--json']
        await expect(sayso([...card, '--wait', '0'])).rejects.toMatchObject({ code: 12 })

        await sayso([], { ...DISPLAY_ENV, ELECTRON_OVERRIDE_DIST_PATH: dirname(electronProgram()) })
        expect(hostFile().kind).toBe('desktop')
        const { token } = JSON.parse(readFileSync(join(home, 'owner.json'), 'utf8'))
        await sayso(['answer', 'Q-1', '--approve'], { SAYSO_PERSON_TOKEN: token })
        expect(JSON.parse(await sayso(card))).toMatchObject({ ref: 'Q-1', status: 'approved' })
        await expectQuickHook(sayso, folders)
        await endHost(hostFile())

        if (global) return
        writeFileSync(join(cwd, 'agent.ts'), USES_THE_SDK)
        const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext']
        await run(join(ROOT, 'node_modules/.bin/tsc'), ['agent.ts', ...flags], { cwd })
        expect(await run(node, ['agent.js'], { cwd, env })).toBe('function false\n')
      })
    }
  }
}
