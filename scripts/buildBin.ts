// Builds the `sayso` program and its hooks apart from the rest and from each other, so that they share no chunk:
// each further file to find, load and compile adds to every hook.
import { chmodSync, copyFileSync, globSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { build } from 'rolldown'
import { withoutClientFiles } from './withoutClientFiles.ts'

for (const name of ['sayso', 'hooks'])
  await build({
    input: { [name]: `main/cli/${name}.ts` },
    platform: 'node',
    // So the chunks take what they share from the entry, which then loads none of them at its start.
    preserveEntrySignatures: 'allow-extension',
    resolve: { mainFields: ['module', 'main'] },
    transform: { target: 'node20' },
    checks: { bundlerTimings: false },
    plugins: [
      withoutClientFiles('setup'),
      {
        name: 'commands-from-the-main-build',
        resolveId: (id: string) =>
          id === './runCommand' ? { id: './runCommand.cjs', external: true } : null,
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
