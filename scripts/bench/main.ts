// Measures the parts named on the command line, or all, and prints a Markdown table. It fails if a bound is missed.
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { hasDisplay } from '../../main/platform/electronRuntime.ts'
import { activityFigures } from './activity.ts'
import { bulkFigures } from './bulk.ts'
import { contextFigures, desktopFigures } from './desktop.ts'
import { hookFigures } from './hook.ts'
import { queueFigures, startFigures } from './host.ts'
import type { Figure } from './measure.ts'
import { previewFigures } from './previews.ts'
import { reviewFigures } from './review.ts'
import { ruleFigures } from './rules.ts'
import { scaleFigures } from './scale.ts'
import { teamFigures } from './team.ts'

const PARTS: Record<string, () => Promise<Figure[]>> = {
  hook: hookFigures,
  rules: ruleFigures,
  previews: previewFigures,
  queue: queueFigures,
  start: startFigures,
  desktop: desktopFigures,
  context: contextFigures,
  review: reviewFigures,
  scale: scaleFigures,
  bulk: bulkFigures,
  activity: activityFigures,
  team: teamFigures,
}

const asked = process.argv.slice(2)
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name))
if (unknown) {
  console.error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`)
  process.exit(2)
}
if (!hasDisplay()) {
  const { status, error } = spawnSync('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', ...process.argv], {
    stdio: 'inherit',
  })
  if (error) console.error('The benchmark needs a display, or xvfb-run.')
  process.exit(status ?? 1)
}

const rounded = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 })

function report({ what, unit, ours, floor, must, aim, higherIsBetter }: Figure): void {
  const amount = (value: number): string => `${rounded(value)} ${unit}`.trim()
  const score = floor === undefined ? ours : ours / floor
  const meets = (bound: number): boolean => (higherIsBetter ? score >= bound : score <= bound)
  const bound = (value?: number): string =>
    value === undefined
      ? ''
      : `${floor === undefined ? amount(value) : `${value}×`}${meets(value) ? '' : ' (missed)'}`
  const against = floor === undefined ? ['', ''] : [amount(floor), `${score.toFixed(2)}×`]
  console.log(`| ${[what, amount(ours), ...against, bound(must), bound(aim)].join(' | ')} |`)
  if (must !== undefined && !meets(must)) process.exitCode = 1
}

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}\n`,
)
console.log('| Figure | Sayso | Floor | Ratio | Bound | Aim |\n|---|---|---|---|---|---|')
for (const [name, measure] of Object.entries(PARTS)) {
  if (asked.length === 0 || asked.includes(name)) for (const figure of await measure()) report(figure)
}
