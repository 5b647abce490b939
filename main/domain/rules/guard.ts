import { stringsIn } from '../../../shared/json'
import type { CommandPart, Part, Scene } from './part'
import { inside } from './pathRule'
import type { Places } from './places'
import { fitsWildcard } from './rule'
import { EDGE, isCertain, isOption, programName, textOf, type Word } from './shell/word'
import type { SplitCall } from './splitCall'

/** These only put something before the person, or read the answer. */
const ASKING = 'notify report wait update took relay withdraw inbox run check rules list show'.split(' ')
/** Anything else may be a person's command, one added later included. */
const OPEN_TO_RULES = [...ASKING, ...'send react unreact mcp hook help --help -h --version'.split(' ')]

/** The data folder or a person's token, by way of a variable of Bash, PowerShell or cmd.exe. */
const BY_VARIABLE = /(\$\{?|env:\/?|%)(SAYSO_(HOME|PERSON_TOKEN)|(XDG_DATA_HOME|APPDATA)[}%]?\/sayso)/i
const HOMES = ['~', '$home', '{home}', 'userprofile', 'userprofile%', 'userprofile}']

/** Some file systems ignore letter case. Windows takes either slash, and a script doubles a backslash. */
const folded = (path: string): string =>
  path
    .toLowerCase()
    .normalize()
    .replace(/[/\\]+/g, '/')

/** Asking through Sayso needs no approval of its own, unless something points it at other rules. */
export function asksThroughSayso(part: Part, call: SplitCall): boolean {
  if (call.kind === 'mcp')
    return call.server.toLowerCase() === 'sayso' && ASKING.includes(call.tool.toLowerCase())
  if (part.kind !== 'command' || part.words[0]?.shape !== 'sayso') return false
  const setsSomething = (other: Part): boolean =>
    other.kind === 'command' &&
    (other.assignments.some((word) => !/^SAYSO_(AGENT|SESSION)=/.test(word.shape)) ||
      ['export', 'unset', 'declare', 'source', '.', 'eval', 'alias'].includes(programName(other.words[0])))
  const verb = part.words[1]?.shape ?? ''
  return (
    ASKING.includes(verb) && !call.parts.some(setsSomething) && !(verb === 'run' && namesSession(part, call))
  )
}

/** Under another Session's name, `sayso run` would be judged by that Session's rules. */
function namesSession({ words }: CommandPart, { script = '' }: SplitCall): boolean {
  const end = words.findIndex(({ shape }) => shape === '--')
  return (
    script.includes('SAYSO_SESSION=') || words.slice(0, end).some(({ shape }) => /^--session\b/.test(shape))
  )
}

function isPersonsCommand([program, verb, ...rest]: Word[]): boolean {
  if (!/^sayso(\.[cm]?js|\.ps1)?$/.test(programName(program))) return false
  // Bare `sayso rules` prints the text for agents.
  if (verb?.shape === 'rules') return !rest.every((word) => isOption(word) && isCertain(word))
  return !OPEN_TO_RULES.includes(verb?.shape ?? '')
}

function runsPersonsCommand(part: Part): boolean {
  if (part.kind !== 'command') return false
  return (
    isPersonsCommand(part.words) || part.mayRun.some((words) => words.length > 1 && isPersonsCommand(words))
  )
}

/** Returns, for a part that no rule may allow, the reason. */
export function guardFor(call: SplitCall, scene: Scene, places: Places): (part: Part) => string | undefined {
  const folders = [scene.dataFolder, scene.realPath(scene.dataFolder)].map(folded)
  const fromHome = inside(scene.home, scene.dataFolder)
  const mentions = [
    // Without its drive, a folder is also found in Git Bash's spelling.
    ...folders.map((folder) => folder.replace(/^[a-z]:(?=\/.*\/)/, '')),
    ...(fromHome ? HOMES.map((home) => folded(`${home}/${fromHome}`)) : []),
  ]
  const workingThere = isWithin(scene.realPath(scene.cwd), false)

  function isWithin(path: string, orAbove: boolean, isPattern = false): boolean {
    const steps = folded(path).split('/').filter(Boolean)
    return folders.some((folder) => {
      const wanted = folder.split('/').filter(Boolean)
      const fits = (step: string, name: string): boolean =>
        isPattern ? fitsWildcard(step.replace(/\?|\[[^[\]]*\]|\{[^{}]*\}/g, '*'), name) : step === name
      return wanted.every((name, index) => (index < steps.length ? fits(steps[index] ?? '', name) : orAbove))
    })
  }

  function leadsThere(shape: string, orAbove = false): boolean {
    const isPattern = !isCertain({ raw: shape, shape })
    return places(shape).some((path) => isWithin(path, orAbove, isPattern))
  }

  function mentionsIt(text: string): boolean {
    const lower = folded(text)
    const isWhole = (after: string): boolean => !/^[\w.-]/.test(after)
    return BY_VARIABLE.test(lower) || mentions.some((mention) => lower.split(mention).slice(1).some(isWhole))
  }

  /** Any argument may be a path. Inside the data folder every word would match, so there only data files count. */
  function isNamedBy(shape: string): boolean {
    if (mentionsIt(shape.replaceAll(EDGE, ''))) return true
    const values = new Set([shape, shape.replace(/^[\w-]+=|^-\w/, '')])
    return [...values].some(
      (value) => (!workingThere || /\.(json|db|sqlite)/.test(value)) && leadsThere(value),
    )
  }

  function touchesData(part: Part): boolean {
    if (part.kind === 'command')
      return [...part.assignments, ...part.words].some((word) => isNamedBy(word.shape))
    if (part.kind === 'call')
      return stringsIn(call.fields).some((text) => /^\S*[/\\]/.test(text) && isNamedBy(text))
    if (part.kind !== 'file' || part.use === 'mention') return false
    if (part.access === 'read' && part.implied && workingThere) return false
    return (
      mentionsIt(textOf({ raw: part.text, shape: part.path })) ||
      leadsThere(part.path, part.access === 'delete')
    )
  }

  return (part) => {
    if (runsPersonsCommand(part)) return "is one of Sayso's commands for people"
    if (part.kind === 'doubt' && part.unread) return 'is too long or too deeply nested to read'
    if (part.kind === 'file' && part.use !== 'mention' && places(part.path).length === 0)
      return 'is too deep a path to follow'
    return touchesData(part) ? "reaches into Sayso's data folder" : undefined
  }
}
