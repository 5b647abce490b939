import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { KEY, type Kit } from '../clients/machine'
import { chatWire } from './chatWire'
import { pinned, SYSTEM } from './pinned'

/** With any plugin, OpenCode waits at its start until it has installed this package in each settings folder. */
export function withPluginPackage(folder: string) {
  mkdirSync(join(folder, 'node_modules'), { recursive: true })
  const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } }
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock))
}

/** The real OpenCode, with any settings of the person's. */
export const opencodeKit = (settings: object = {}): Kit => ({
  programs: { opencode: pinned(`opencode-${SYSTEM}/bin/opencode`) },
  wires: [chatWire],
  furnish({ home, modelUrl }) {
    const folder = join(home, '.config/opencode')
    const options = { baseURL: `${modelUrl}/v1`, apiKey: KEY }
    // It edits by patch for a model with the second name.
    const provider = { fake: { npm: '@ai-sdk/openai-compatible', options, models: { m: {}, 'gpt-5': {} } } }
    withPluginPackage(folder)
    writeFileSync(
      join(folder, 'opencode.json'),
      JSON.stringify({ model: 'fake/m', provider, ...settings }, null, 2),
    )
    return {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      npm_config_offline: 'true',
    }
  },
})
