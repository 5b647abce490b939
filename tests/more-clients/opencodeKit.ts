import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { KEY, type Kit } from '../clients/machine'
import { chatWire } from './chatWire'
import { pinned, SYSTEM } from './pinned'

/** The real OpenCode, with any settings of the person's. */
export const opencodeKit = (settings: object = {}): Kit => ({
  programs: { opencode: pinned(`opencode-${SYSTEM}/bin/opencode`) },
  wires: [chatWire],
  furnish({ home, modelUrl }) {
    const folder = join(home, '.config/opencode')
    const options = { baseURL: `${modelUrl}/v1`, apiKey: KEY }
    const provider = { fake: { npm: '@ai-sdk/openai-compatible', options, models: { m: {} } } }
    mkdirSync(folder, { recursive: true })
    writeFileSync(
      join(folder, 'opencode.json'),
      JSON.stringify({ model: 'fake/m', provider, ...settings }, null, 2),
    )
    // Without the last, a plugin makes it wait for a registry.
    return {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      npm_config_offline: 'true',
    }
  },
})
