import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

// `--mode full` is the long form of the stress suite.
export default defineConfig(({ mode }) => ({
  test: {
    // Much of a test is waiting for another process, so even two cores keep three busy.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    projects: [
      'unit',
      'integration',
      'compatibility',
      'stress',
      'clients',
      'more-clients',
      'windows',
      'conformance',
    ].map((name) => ({
      test: {
        name,
        include: [`tests/${name}/**/*.test.ts`],
        env: { STRESS: mode },
        // The limits only stop a hang; no test measures time.
        testTimeout: mode === 'full' ? 900_000 : 120_000,
        hookTimeout: 120_000,
        expect: { poll: { timeout: 60_000, interval: 25 } },
      },
    })),
  },
}))
