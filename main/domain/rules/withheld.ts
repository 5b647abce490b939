import { judge, type Policy } from './judge'
import type { Scene } from './part'
import { inside } from './pathRule'
import { pathsLike } from './pathSpellings'
import { isSecretPath } from './secretFiles'
import { splitCall } from './splitCall'

/** Why a file's content must stay off a card, if it must. Agents read cards too, so a rule that only asks also counts. */
export function whyWithheld(paths: string[], rules: Policy['rules'], scene: Scene): string | undefined {
  const { enforced, rule } = judge(
    splitCall({ tool: 'Read' }, { kind: 'read', paths }),
    { rules, required: [] },
    scene,
  )
  if (enforced) return `protected by ${rule}`
  const { sep } = pathsLike(scene.cwd)
  // Above the checkout only a hidden folder counts: a project may well lie in one that is called "secrets".
  const hiddenSteps = (path: string): string[] => path.split(sep).filter((step) => step.startsWith('.'))
  const names = paths.flatMap((path) => [
    inside(scene.root, path) ?? path.replaceAll(sep, '/'),
    ...hiddenSteps(path),
  ])
  return names.some(isSecretPath) ? 'may hold secrets' : undefined
}
