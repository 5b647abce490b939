import { commonWire } from '../../../support/wire'

export const wire = commonWire('claude-code', '.claude/settings.json')
