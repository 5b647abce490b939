import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { partsOf, type Wire } from '../clients/fakeModel'
import { KEY, type Kit } from '../clients/machine'
import { pinned } from './pinned'

const geminiWire: Wire = {
  path: /:streamGenerateContent$/,
  stream(move) {
    const parts = partsOf(move).map((part) =>
      'say' in part ? { text: part.say } : { functionCall: { name: part.tool, args: part.input } },
    )
    const candidates = [{ content: { role: 'model', parts }, finishReason: 'STOP' }]
    return [`data: ${JSON.stringify({ candidates })}`]
  },
}

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  model: { name: 'gemini-2.5-flash' },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
}

/** The real Gemini CLI, with any settings of the person's. */
export const geminiKit = (settings: object = {}): Kit => ({
  programs: { gemini: pinned('@google/gemini-cli/bundle/gemini.js') },
  wires: [geminiWire],
  furnish({ home, modelUrl }) {
    mkdirSync(join(home, '.gemini'))
    writeFileSync(join(home, '.gemini/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }, null, 2))
    return { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_CLI_TRUST_WORKSPACE: 'true' }
  },
})
