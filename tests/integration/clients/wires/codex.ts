import { commonWire } from '../../../support/wire'

export const wire = commonWire('codex', '.codex/hooks.json')
