export interface Figure {
  what: string
  unit: string
  ours: number
  /** Without a floor, `must` and `aim` are in the figure's own unit. With one, they are multiples of it. */
  floor?: number
  must?: number
  aim?: number
  higherIsBetter?: boolean
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1] ?? Number.NaN
}

const median = (values: number[]): number => percentile(values, 0.5)

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))

export async function timed(work: () => unknown): Promise<number> {
  const begun = performance.now()
  await work()
  return performance.now() - begun
}

/** Measures both sides by turns, each going first as often, so that a busy moment costs both alike. */
export async function inTurns<Side, Sample>(
  rounds: number,
  sides: { ours: Side; floor: Side },
  measure: (side: Side) => Promise<Sample>,
): Promise<{ ours: Sample[]; floor: Sample[] }> {
  const samples = { ours: [] as Sample[], floor: [] as Sample[] }
  // Round -1 warms the caches, and is not counted.
  for (let round = -1; round < rounds; round++) {
    for (const side of round % 2 ? (['ours', 'floor'] as const) : (['floor', 'ours'] as const)) {
      const sample = await measure(sides[side])
      if (round >= 0) samples[side].push(sample)
    }
  }
  return samples
}

export function medians<Sample>(
  { ours, floor }: { ours: Sample[]; floor: Sample[] },
  read: (sample: Sample) => number = Number,
): { ours: number; floor: number } {
  return { ours: median(ours.map(read)), floor: median(floor.map(read)) }
}
