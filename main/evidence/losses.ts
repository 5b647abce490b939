import { existsSync } from 'node:fs'
import { lstat, readdir } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { counted } from '../../shared/text'
import { inside } from '../domain/rules/pathRule'
import { isShare, realPath } from '../platform/realPath'
import { findRepository } from '../platform/repository'
import { commitsFact, commitsIn } from './commits'
import { type Fact, type Gathering, listed, MOST_FILES, withNote } from './fact'
import { Git } from './git'
import { diffFact, gitDiff, joined, newFiles, type Patches, SHALLOW } from './patches'
import { known, pathsOf, readArguments } from './steps'

/** Whether git could bring a file back, from the worst case to the best. */
const STATES = {
  repository: 'a git repository, with its history',
  untracked: 'not in git',
  changed: 'has changes that are not in git',
  outside: 'outside any git checkout',
  ignored: 'ignored, so not in git',
  kept: 'in git',
}

type Doomed = { name: string; state: keyof typeof STATES }

const as = (state: Doomed['state'], names: string[]): Doomed[] => names.map((name) => ({ name, state }))
const literally = (paths: string[]): string[] => paths.map((path) => `:(literal)${path}`)

function discarded(patches: Patches): Fact {
  const fact = diffFact('Changes that would be lost', patches)
  if (patches.files.length === 0)
    return { ...fact, title: 'No uncommitted change would be lost', brief: 'loses no changes' }
  return withNote(
    { ...fact, brief: `loses changes to ${fact.brief}` },
    'They are not committed, so git cannot bring them back.',
  )
}

/** What is lost when these paths are taken from a commit: their changes, and untracked files that are in the way. */
async function replacedFrom(git: Git, commit: string, paths: string[] = []): Promise<Fact> {
  const [changes, arriving] = await Promise.all([
    gitDiff(git, 'diff-index', 'HEAD', '--', ...paths),
    git.names('diff-index', '--cached', '--name-only', '--diff-filter=D', commit, '--', ...paths),
  ])
  const inTheWay = arriving.map((name) => join(git.top, name)).filter((path) => existsSync(path))
  if (inTheWay.length === 0) return discarded(changes)
  const untracked = await newFiles(git, literally(inTheWay.slice(0, MOST_FILES)), { ignoredToo: true })
  return discarded(joined(changes, untracked))
}

/** A name that is no commit here may be a branch of a remote, and what the checkout has changed is lost all the same. */
const commitOrHead = async (git: Git, name = 'HEAD'): Promise<string> =>
  (await git.commit(known(name))) ?? 'HEAD'

export async function resetFacts(git: Git, words: string[]): Promise<Fact[]> {
  const args = readArguments(words)
  if (!args.has('hard')) return []
  const name = known(args.operands[0] ?? 'HEAD')
  const [head, target, branch] = await Promise.all([git.commit('HEAD'), git.commit(name), git.branch()])
  if (!head || !target) throw new Error(`${head ? name : 'HEAD'} names no commit`)
  const otherRefs = [`--exclude=${branch}`, '--branches', '--remotes', '--tags']
  const [changes, dropped, orphans] = await Promise.all([
    replacedFrom(git, target),
    commitsIn(git, head, '--not', target),
    commitsIn(git, head, '--not', target, ...otherRefs),
  ])
  if (dropped.lines.length === 0) return [changes]
  const commits = commitsFact(
    `${dropped.count} would leave ${branch ?? 'HEAD'}`,
    dropped,
    `drops ${dropped.count}`,
  )
  const whereElse =
    orphans.lines.length === 0
      ? 'Another branch or a tag still has each of them.'
      : `Only the reflog would still have ${orphans.count}.`
  return [changes, withNote(commits, whereElse)]
}

export async function restoreFacts(git: Git, words: string[]): Promise<Fact[]> {
  const args = readArguments(words, 'source/s')
  const isStaged = args.has('staged', 'S')
  if (args.operands.length === 0 || (isStaged && !args.has('worktree', 'W'))) return []
  const paths = await pathsOf(args.operands, git.cwd)
  if (!isStaged && !args.has('source')) return [discarded(await gitDiff(git, 'diff-files', '--', ...paths))]
  return [await replacedFrom(git, await commitOrHead(git, args.values('source')[0]), paths)]
}

export async function switchFacts(git: Git, words: string[]): Promise<Fact[]> {
  const { has, operands } = readArguments(words, 'create/c force-create/C')
  return has('force', 'f', 'discard-changes')
    ? [await replacedFrom(git, await commitOrHead(git, operands[0]))]
    : []
}

export async function checkoutFacts(git: Git, words: string[]): Promise<Fact[]> {
  const { has, operands, beforeDashes } = readArguments(words, 'new/b reset/B orphan')
  const [first] = await pathsOf(operands.slice(0, 1), git.cwd)
  const revisions = beforeDashes ?? (first && (first === '-' || (await git.commit(first))) ? 1 : 0)
  const paths = await pathsOf(operands.slice(revisions), git.cwd)
  if (revisions > 0 && paths.length > 0)
    return [await replacedFrom(git, await commitOrHead(git, first), paths)]
  // A lone word that is no file is a branch of a remote.
  const isSwitch = paths.length === 0 || (await git.names('ls-files', '--', ...paths)).length === 0
  if (!isSwitch) return [discarded(await gitDiff(git, 'diff-files', '--', ...paths))]
  return has('force', 'f') ? [await replacedFrom(git, await commitOrHead(git, first))] : []
}

/** A submodule's files are never looked at, so what they would lose is unknown. */
export function withSubmodules(facts: Fact[], git: Git, words: string[]): Fact[] {
  const recurses =
    readArguments(words).has('recurse-submodules') ||
    /^(true|yes|on|1|)$/i.test(git.setting('submodule.recurse') ?? 'no')
  const [first, ...rest] = facts
  if (!first || !recurses || !existsSync(join(git.top, '.gitmodules'))) return facts
  return [
    { ...withNote(first, 'Any changes inside submodules are lost too, and are not listed.'), cut: true },
    ...rest,
  ]
}

function deletedFact(doomed: Doomed[]): Fact {
  const order = Object.keys(STATES)
  const sorted = doomed.toSorted((one, other) => order.indexOf(one.state) - order.indexOf(other.state))
  const folders = doomed.filter(({ name }) => name.endsWith('/')).length
  const files = doomed.length - folders
  const what = [files > 0 && counted(files, 'file'), folders > 0 && counted(folders, 'folder')]
    .filter(Boolean)
    .join(' and ')
  const lost = doomed.filter(({ state }) => state !== 'kept').length
  const inGit = lost === 0 ? 'all in git' : lost === doomed.length ? 'not in git' : `${lost} not in git`
  // Ignored files and those outside a checkout come and go all the time, so a yes could never catch up with them.
  const work = sorted.filter(({ state }) => state === 'untracked' || state === 'changed')
  return {
    kind: 'files',
    title: what ? 'What would be deleted' : 'Nothing would be deleted',
    brief: what ? `deletes ${what}, ${inGit}` : 'deletes nothing',
    ...listed(
      sorted.map(({ name, state }) => `${name}: ${STATES[state]}`),
      'file',
    ),
    binds: work.map(({ name }) => name).join('\0'),
  }
}

async function untrackedIn(git: Git, paths: string[]): Promise<Doomed[]> {
  const others = ['--others', '--exclude-standard', '--full-name']
  const [untracked, ignored] = await Promise.all([
    git.names('ls-files', ...others, '--', ...paths),
    git.names('ls-files', ...others, '--ignored', '--directory', '--', ...paths),
  ])
  // Git lists a repository inside the checkout as a folder.
  const found = untracked.map(
    (name): Doomed => ({ name, state: name.endsWith('/') ? 'repository' : 'untracked' }),
  )
  return [...found, ...as('ignored', ignored)]
}

export async function cleanFacts(git: Git, words: string[]): Promise<Fact[]> {
  const args = readArguments(words, 'exclude/e')
  if (args.has('dry-run', 'n')) return []
  const letters = words
    .filter((word) => /^-[dfxXq]+$/.test(word))
    .join('')
    .replace(/[-q]/g, '')
  const options = [...letters].map((letter) => `-${letter}`)
  const excluded = args.values('exclude').map((pattern) => `--exclude=${known(pattern)}`)
  const removed = await git.wouldClean([...options, ...excluded], await pathsOf(args.operands, git.cwd))
  // Git cannot be asked again about a name that it quoted, or that is not UTF-8.
  const plain = new Set(removed.filter((name) => !/^"|\uFFFD/.test(name)).slice(0, MOST_FILES))
  const looked = plain.size > 0 ? await untrackedIn(git, literally([...plain])) : []
  const others = removed.filter((name) => !plain.has(name))
  return [deletedFact([...looked, ...as('untracked', others)])]
}

async function inCheckout(git: Git, paths: string[]): Promise<Doomed[]> {
  const named = literally(paths)
  const [tracked, modified, untracked] = await Promise.all([
    git.names('ls-files', '--full-name', '--stage', '--', ...named),
    git.headOrNothing().then((head) => git.names('diff-index', '--numstat', SHALLOW, head, '--', ...named)),
    untrackedIn(git, named),
  ])
  const changed = new Set(modified.map((line) => line.replace(/^\S+\t\S+\t/, '')))
  const stateOf = (entry: string): Doomed => {
    const name = entry.slice(entry.indexOf('\t') + 1)
    if (entry.startsWith('160000')) return { name: `${name}/`, state: 'repository' }
    return { name, state: changed.has(name) ? 'changed' : 'kept' }
  }
  return [...untracked, ...tracked.map(stateOf)]
}

/** A folder that git knows nothing of is opened one level deep. */
async function outsideGit(path: string, name: string, isFolder: boolean): Promise<Doomed[]> {
  if (!isFolder) return as('outside', [name])
  const entries = await readdir(path, { withFileTypes: true })
  return entries.slice(0, MOST_FILES + 1).map((entry) => ({
    name: join(name, entry.name) + (entry.isDirectory() ? '/' : ''),
    state: existsSync(join(path, entry.name, '.git')) ? 'repository' : 'outside',
  }))
}

export async function removalFacts(words: string[], cwd: string, gathering: Gathering): Promise<Fact[]> {
  const args = readArguments(words)
  if (!args.has('r', 'R', 'recursive')) return []
  const doomed: Doomed[] = []
  const byCheckout = new Map<string, string[]>()
  for (const name of await pathsOf(args.operands, cwd)) {
    gathering.signal.throwIfAborted()
    if (name === '' || isShare(name)) continue
    const given = resolve(cwd, name)
    // With no slash after it, a link is removed, and not what it leads to.
    const path = name.endsWith('/') ? realPath(given) : join(realPath(dirname(given)), basename(given))
    const stats = await lstat(path).catch(() => undefined)
    if (!stats) continue
    const top = findRepository(dirname(path))?.worktree
    const isRepository = stats.isDirectory() && (basename(path) === '.git' || existsSync(join(path, '.git')))
    if (isRepository) doomed.push({ name: `${name.replace(/\/$/, '')}/`, state: 'repository' })
    else if (!top || /(^|\/)\.git(\/|$)/.test(inside(top, path) ?? ''))
      doomed.push(...(await outsideGit(path, name, stats.isDirectory())))
    else byCheckout.set(top, [...(byCheckout.get(top) ?? []), path])
  }
  if (doomed.length + byCheckout.size === 0) return []
  const found = await Promise.all(
    [...byCheckout].map(async ([top, paths]) => {
      const git = await Git.open(top, gathering)
      return git ? inCheckout(git, paths) : []
    }),
  )
  return [deletedFact([doomed, ...found].flat())]
}
