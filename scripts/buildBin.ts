// Builds the `sayso` program apart from the rest, so that it shares no chunk with them:
// finding and loading a second file would cost a hook a tenth of Node's own start.
import { chmodSync, copyFileSync, globSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { build } from 'rolldown'
import { withoutClientFiles } from './withoutClientFiles.ts'

await build({
  input: { sayso: 'main/cli/sayso.ts' },
  platform: 'node',
  resolve: { mainFields: ['module', 'main'] },
  transform: { target: 'node20' },
  checks: { bundlerTimings: false },
  plugins: [
    withoutClientFiles('setup'),
    {
      name: 'commands-from-the-main-build',
      resolveId: (id: string) => (id === './runCommand' ? { id: './runCommand.cjs', external: true } : null),
    },
  ],
  output: {
    dir: 'out/main',
    format: 'cjs',
    minify: true,
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: 'hook/[name]-[hash].cjs',
  },
})
chmodSync('out/main/sayso.cjs', 0o755)
copyFileSync('main/clients/hooks/relay.pl', 'out/main/relay.pl')

// Setup copies a client's plugin into that client's settings, where the person may want to read it.
for (const folder of globSync('main/clients/*/plugin'))
  await build({
    input: `${folder}/index.ts`,
    platform: 'node',
    checks: { bundlerTimings: false },
    output: { file: `out/main/plugins/${basename(dirname(folder))}.js`, format: 'esm' },
  })
