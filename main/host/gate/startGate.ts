import { warningsInWords } from '../../../shared/ruleWords'
import type { Config } from '../config/config'
import type { Core } from '../core/core'
import type { Part } from '../core/perform'
import type { CheckEdit } from '../deciding/handlers'
import { CardEvidence } from '../review/cardEvidence'
import type { Headline } from '../stops/hookStops'
import { choiceHandlers } from './choiceHandlers'
import { watchGrants } from './grantExpiry'
import { editChecker, gatingHandlers } from './handlers'
import { Rulebook } from './rulebook'
import { RuleFile } from './ruleFile'
import { ruleHandlers } from './ruleHandlers'

export function startGate(
  core: Pick<
    Core,
    'readToolCall' | 'store' | 'clock' | 'write' | 'feed' | 'waiting' | 'isAttended' | 'justSaved'
  >,
  config: Config,
  env: NodeJS.ProcessEnv = process.env,
): Part & { checkEdit: CheckEdit; headline: Headline; evidence: CardEvidence } {
  const rulebook = new Rulebook(core, config, env.SAYSO_REQUIRE_TOOLS)
  const evidence = new CardEvidence(core, (asking) => rulebook.withholding(asking))
  const watch = watchGrants(core, rulebook.grants)
  const file = new RuleFile(config, rulebook.section)
  return {
    agent: {
      ...gatingHandlers(core, rulebook, evidence),
      settingsProblems: async (_input, { machine }) => ({
        ok: true,
        problems: config.problems(),
        warnings: machine ? undefined : warningsInWords(await rulebook.warned(rulebook.section.current())),
      }),
    },
    person: { ...ruleHandlers(core, rulebook, file, watch), ...choiceHandlers(core, rulebook, file) },
    checkEdit: editChecker(core, rulebook),
    headline: async (call) => (await rulebook.check(call)).headline(),
    evidence,
    stop: watch.stop,
  }
}
