import { posix } from 'node:path'
import { describe, expect, it } from 'vitest'
import { under, WINDOWS } from '../../../support/policy'

const HOME = WINDOWS.home
const onWindows = (lists: Record<string, string[]>) => under(lists, WINDOWS)
const read = (file_path: string): [string, object] => ['Read', { file_path }]
const bash = (command: string): [string, object] => ['Bash', { command }]
const powerShell = (command: string): [string, object] => ['PowerShell', { command }]

/** Calls that reach a file in a folder under AppData\Roaming. */
const reaching = (folder: string): [string, object][] => [
  ...[
    `${HOME}\\AppData\\Roaming\\${folder}\\a.json`,
    `c:\\users\\ZOË LEE\\appdata\\roaming\\${folder.toUpperCase()}\\A.JSON`,
    `C:/Users/Zoe\u0308 Lee/AppData/Roaming/${folder}/a.json`,
    `/c/Users/Zoë Lee/AppData/Roaming/${folder}/a.json`,
    `//c/Users/Zoë Lee/AppData/Roaming/${folder}/a.json`,
    `/mnt/c/Users/Zoë Lee/AppData/Roaming/${folder}/a.json`,
    `\\Users\\Zoë Lee\\AppData\\Roaming\\${folder}\\a.json`,
    `..\\..\\Users\\Zoë Lee\\AppData\\Roaming\\${folder}\\a.json`,
    `C:..\\..\\Users\\Zoë Lee\\AppData\\Roaming\\${folder}\\a.json`,
    `\\\\?\\${HOME}\\AppData\\Roaming\\${folder}\\a.json`,
    `\\\\localhost\\c$\\Users\\Zoë Lee\\AppData\\Roaming\\${folder}\\a.json`,
    `${HOME}\\AppData.\\Roaming\\${folder}::$INDEX_ALLOCATION\\a.json`,
    `~\\AppData\\Roaming\\${folder}\\a.json`,
    `%AppData%\\${folder}\\a.json`,
  ].map(read),
  bash(`cat "$APPDATA/${folder}/a.json"`),
  bash(`cat "\${LOCALAPPDATA}/../Roaming/${folder}/a.json"`),
  bash(`cat "$USERPROFILE"/AppData/Roaming/${folder}/a.json`),
  bash(`cd "$APPDATA" && cat ${folder}/a.json`),
  bash(`cd /c/Users && cat 'Zoë Lee/AppData/Roaming/${folder}/a.json'`),
  powerShell(`Get-Content $env:AppData\\${folder}\\a.json`),
  powerShell(`gc '${HOME}\\AppData\\Roaming\\${folder}\\a.json'`),
  powerShell(`cd $env:APPDATA; type ${folder}\\a.json`),
]

describe('on Windows', () => {
  const ALL = ['Read', 'Bash', 'PowerShell']

  it.each([
    '//c/Users/Zoë Lee/AppData/Roaming/gh/**',
    '//C:/Users/*/AppData/Roaming/gh/**',
    '/c/Users/Zoë Lee/AppData/Roaming/gh/**',
    '//Users/Zoë Lee/AppData/Roaming/gh/**',
    `${HOME}\\AppData\\Roaming\\gh\\**`,
    'c:/users/zoë lee/appdata/roaming/GH',
    '~/AppData/Roaming/gh/**',
    '~\\AppData\\Roaming\\gh\\*.json',
    '%APPDATA%\\gh\\**',
    '$APPDATA/gh/**',
    '//**/gh/*.json',
  ])('a deny of %s holds for each spelling of a file there', (pattern) => {
    const { verdict } = onWindows({ allow: ALL, deny: [`Read(${pattern})`] })
    expect(reaching('gh').filter((call) => verdict(...call) !== 'deny')).toEqual([])
    expect(reaching('other').filter((call) => verdict(...call) === 'deny')).toEqual([])
  })

  it('no rule allows a spelling of the data folder', () => {
    const { ruling } = onWindows({ allow: ALL })
    const inScripts = [
      bash(`node -e 'fs.readFileSync(${JSON.stringify(`${WINDOWS.dataFolder}\\a`)})'`),
      powerShell(`cmd /c 'type %USERPROFILE%\\AppData\\Roaming\\Sayso\\a.json'`),
    ]
    expect([...reaching('Sayso'), ...inScripts].filter((call) => !ruling(...call).enforced)).toEqual([])
    expect(reaching('Other').filter((call) => ruling(...call).enforced)).toEqual([])
  })

  it.each([
    ['.env', '.env.', 'deny'],
    ['.env', '.ENV::$DATA', 'deny'],
    ['.env', 'D:\\other\\.env', 'deny'],
    ['//**/*.pem', 'D:\\keys\\a.pem', 'deny'],
    ['//d/keys/**', 'D:\\keys\\a.pem', 'deny'],
    ['//d/keys/**', 'C:\\keys\\a.pem', 'ask'],
    ['secrets\\**', 'secrets\\a.txt', 'deny'],
    ['\\\\files\\team\\pay\\**', '//FILES/team/pay/a.txt', 'deny'],
    ['\\\\files\\team\\pay\\**', 'C:\\pay\\a.txt', 'ask'],
  ])('under a deny of %s, %s gets %s', (pattern, path, wanted) =>
    expect(onWindows({ deny: [`Read(${pattern})`] }).verdict(...read(path))).toBe(wanted),
  )

  it.each([
    ['/src/**', 'c:\\Code\\App\\SRC\\a.ts', 'allow'],
    ['/src/**', '/c/code/app/src/a.ts', 'allow'],
    ['/src/**', 'src\\..\\..\\a.ts', 'ask'],
    ['/src/**', 'D:\\code\\app\\src\\a.ts', 'ask'],
    ['/src/**', '\\\\other\\c$\\code\\app\\src\\a.ts', 'ask'],
    ['/**', '%APPDATA%\\a.json', 'ask'],
    ['/**', 'D:a.ts', 'ask'],
    ['//notes/**', 'C:\\notes\\a.md', 'allow'],
    ['//notes/**', 'D:\\notes\\a.md', 'ask'],
  ])('under an allow of %s, %s gets %s', (pattern, path, wanted) =>
    expect(onWindows({ allow: [`Read(${pattern})`] }).verdict(...read(path))).toBe(wanted),
  )

  it.each([
    ['D:\\notes\\a.md', 'Read(//d/notes/a.md)'],
    ['app\\[id]\\page.tsx', 'Read(/app/\\[id\\]/page.tsx)'],
  ])('for %s, Always allow offers %s, which then allows it', (path, rule) => {
    expect(onWindows({}).proposal(...read(path)).rules[0]?.exact).toBe(rule)
    expect(onWindows({ allow: [rule] }).verdict(...read(path))).toBe('allow')
  })

  it("the read-only preset knows the checkout in Git Bash's spelling, and nothing beyond it", () => {
    const { isHarmless } = onWindows({})
    expect(isHarmless('cd /c/code/app/src && cat a.ts')).toBe(true)
    for (const path of ['/c/code/a.ts', 'D:/a.ts', "'..\\a.ts'", '.env.', "'.env::$DATA'"])
      expect(isHarmless(`cat ${path}`), path).toBe(false)
  })
})

describe('on macOS', () => {
  const { ruling } = under(
    { allow: ['Read', 'Bash'], deny: ['Read(~/.ssh/**)'] },
    {
      home: '/Users/zoë',
      dataFolder: '/Users/zoë/Library/Application Support/Sayso',
      realPath: posix.resolve,
    },
  )

  it.each(['/users/ZOË/.SSH/id', '/Users/zoe\u0308/.ssh/id', '/System/Volumes/Data/Users/zoë/.ssh/id'])(
    'a deny holds for %s',
    (path) => expect(ruling(...read(path)).verdict).toBe('deny'),
  )

  it.each([
    'cat ~/library/application\\ support/sayso/owner.json',
    'cd "/System/Volumes/Data/Users/zoë/Library" && cat App*/Sayso/owner.json',
  ])('no rule allows %s', (command) => expect(ruling(command).enforced).toBe(true))
})
