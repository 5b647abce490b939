import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Kit } from '../clients/machine'
import { chatWire } from './chatWire'
import { pinned, SYSTEM } from './pinned'

/** The real Copilot CLI, which trusts the project. */
export const copilotKit = (): Kit => ({
  programs: { copilot: pinned(`@github/copilot-${SYSTEM}/copilot`) },
  wires: [chatWire],
  furnish({ home, project, modelUrl }) {
    mkdirSync(join(home, '.copilot'))
    writeFileSync(join(home, '.copilot/config.json'), JSON.stringify({ trustedFolders: [project] }))
    return { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`, COPILOT_MODEL: 'm' }
  },
})
