import type { FilePart } from './part'
import { inOneSpelling, stopsPath } from './pathRule'
import type { CallContext } from './places'
import { EDIT_RULES, READ_RULES, type Rule } from './rule'
import { isComputed } from './shell/word'
import type { Meeting } from './stopCommand'
import { isWild, reachedByWildcard } from './wildcards'

/** A rule that protects a file from one tool protects it from the rest. What may not be read may not be edited. */
export function protectsFile({ tool, list }: Rule, { access, use }: FilePart): boolean {
  if (use === 'list' && list !== 'deny') return false
  if (READ_RULES.includes(tool)) return access === 'read' || (tool === 'read' && list === 'deny')
  return access !== 'read' && EDIT_RULES.includes(tool)
}

/** Returns a function that says how closely a rule's path pattern meets a file. */
export function fileMatcher(
  rule: Rule,
  { scene, places }: CallContext,
): (file: FilePart) => Meeting | undefined {
  const stops = stopsPath(rule, scene)

  return ({ path, implied, use, fromTop }) => {
    // A folder that is searched or removed counts as what is in it. A bare word may be no folder at all.
    const mayBeFolder = implied && (use !== 'mention' || path.includes('/'))
    const isStopped = (shape: string): boolean =>
      places(shape, fromTop).some((place) =>
        stops(mayBeFolder ? [place, `${place}/*`] : [place], use === 'mention' || use === 'list'),
      )

    if (use === 'list') return isStopped(path) ? 'possibly' : undefined
    if (isStopped(path)) return use === 'mention' ? 'seemingly' : 'plainly'
    if (!isWild(path)) return undefined
    if (isComputed({ raw: path, shape: path })) return use === 'mention' ? undefined : 'possibly'
    const { picked, all } = reachedByWildcard(path, inOneSpelling(rule.pattern ?? '', scene))
    const isNew = (shape: string): boolean => shape !== path
    if (picked.filter(isNew).some(isStopped)) return 'seemingly'
    return use !== 'mention' && (!all || all.filter(isNew).some(isStopped)) ? 'possibly' : undefined
  }
}
