import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

// CommonJS starts sooner than ESM, which counts for a hook that runs before every tool call.
// A sandboxed preload has no other choice.
const commonJs = {
  format: 'cjs',
  entryFileNames: '[name].cjs',
  chunkFileNames: 'chunks/[name]-[hash].cjs',
} as const

/** Each build lists the libraries that it bundles, with their licences. */
const license = { fileName: 'THIRD-PARTY-LICENSES.md' }

export default defineConfig({
  main: {
    // Its UMD build requires its own files at run time, which a bundle cannot follow.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    build: {
      target: 'node20',
      license,
      // For the Summary page, which phones open too.
      cssTarget: 'safari17',
      cssMinify: 'lightningcss',
      // Bundled, zod loads in a fraction of the time that its many files take.
      externalizeDeps: {
        exclude: [
          'zod',
          'jsonc-parser',
          'unbash',
          'rou3',
          'cookie',
          'eventsource-encoder',
          'eventsource-parser',
          'ignore',
          'cross-spawn',
          '@exodus/bytes',
        ],
      },
      rolldownOptions: {
        input: {
          index: 'main/index.ts',
          headless: 'main/headless.ts',
          backupProcess: 'main/backupProcess.ts',
          runCommand: 'main/cli/runCommand.ts',
          demoAgent: 'main/cli/demo/agent.ts',
        },
        // V8 keeps all source in memory. Names stay, for stack traces.
        output: { ...commonJs, minify: { mangle: false, compress: true, codegen: { asciiOnly: true } } },
      },
    },
  },
  preload: {
    build: { rolldownOptions: { input: { index: 'preload/index.ts' }, output: commonJs } },
  },
  renderer: {
    root: 'renderer',
    publicDir: '../resources',
    plugins: [react()],
    // Phones open the same page, and Safari has light-dark() only since 17.5.
    build: {
      license,
      minify: true,
      cssTarget: 'safari17',
      // One small style sheet, so that no part's look depends on which others have loaded.
      cssCodeSplit: false,
      rolldownOptions: {
        input: { index: 'renderer/index.html', serviceWorker: 'renderer/serviceWorker.ts' },
        // A browser knows a service worker by its address, so that one never changes.
        output: {
          entryFileNames: ({ name }) => (name === 'serviceWorker' ? '[name].js' : 'assets/[name]-[hash].js'),
        },
      },
    },
  },
})
