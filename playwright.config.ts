import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/chromium'

const DISABLED_FEATURES = [
  // Chromium would build its address bar's popups for each test, which takes longer than most tests do.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // This list replaces Playwright's. These of its own keep the browser off the network, and tests steady.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
]

export default defineConfig({
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Much of a test is waiting out a card's first half second, so three share even a small machine well.
  workers: 3,
  // These start real processes. The limits only stop a hang; no test measures time.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [
    {
      name: 'browser',
      testDir: 'tests/browser',
      fullyParallel: true,
      use: {
        viewport: { width: 1280, height: 860 },
        actionTimeout: 30_000,
        launchOptions: {
          executablePath: findChromium(),
          args: [`--disable-features=${DISABLED_FEATURES.join()}`],
          // Chromium's sandbox cannot start as root.
          chromiumSandbox: process.getuid?.() !== 0,
        },
      },
    },
    // Windows on one display would take each other's focus.
    { name: 'electron', testDir: 'tests/electron', workers: 1 },
    // These install from the registry, which takes minutes.
    {
      name: 'install',
      testDir: 'tests/install',
      workers: 1,
      timeout: 15 * 60_000,
      expect: { timeout: 60_000 },
    },
  ],
})
