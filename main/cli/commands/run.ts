import { earlierInWords } from '../../../shared/comments'
import { messageOf, SaysoError, toFailure } from '../../../shared/contract/errors'
import { quoteCommand } from '../../domain/rules/shell/quote'
import { withoutPersonToken } from '../../platform/environment'
import type { AgentClient } from '../../sdk/connection/agentClient'
import { environmentOf } from '../../sdk/gate/environment'
import { overtaken, type Passage, passGate, reportRun } from '../../sdk/gate/passGate'
import { changedPins, pinsOf } from '../../sdk/gate/pins'
import { agentFlags, clientFor, waitFlag, waitMsOf } from '../agentFlags'
import { command, type Output } from '../command'
import { EXIT_CODES, outcomeWords } from '../outcomeWords'
import { runProgram } from '../runProgram'

export default command({
  audience: 'agents',
  about: "Run a command only once it is approved. Its output and exit code are the command's own.",
  args: ['-- CMD ARG…'],
  flags: {
    title: { value: 'TEXT', about: "The card's title (default: the command)" },
    context: { value: 'TEXT', about: 'The subtitle: why it should run' },
    expires: { value: 'DURATION', about: 'The card lapses after this long' },
    key: { value: 'KEY', about: 'The same key is always the same approval, and so is worth one run' },
    ...waitFlag,
    ...agentFlags,
  },
  example: 'sayso run --title "Deploy to staging?" -- ./deploy.sh staging',
  async run({ flags, rest: argv, output }) {
    if (!argv[0])
      throw new SaysoError(
        'ERR_INPUT',
        '`sayso run` needs a command.',
        'Put it after --, as in `sayso run -- make deploy`.',
      )
    const { title, context, expires, key } = flags
    const client = clientFor(flags, output)
    const cwd = process.cwd()
    const pins = pinsOf(argv, cwd)
    const environment = environmentOf(argv, { cwd, pins, env: withoutPersonToken() })
    const input = { command: quoteCommand(argv), argv }
    const passage = await passGate(
      client,
      { tool: 'Bash', input, cwd, pins, environment, title, context, expires, key },
      {
        waitMs: waitMsOf(flags.wait),
        onCard: ({ id, ref }) =>
          output.note(`${ref} is open (id ${id}). If this call ends, resume by running it again.`),
      },
    )
    if (passage.verdict !== 'allow') return refuse(passage, output)

    const { outcome } = passage
    const changed = outcome ? changedPins(pins, pinsOf(argv, cwd)) : []
    if (outcome && changed.length > 0) {
      const why = `${changed.join(', ')} changed after ${outcome.ref} was asked, so nothing ran.`
      await tellSession(client, passage, why)
      return refuse(
        { ...passage, outcome: overtaken(outcome, 'expired', `${why} Run it again to ask anew.`) },
        output,
      )
    }
    for (const words of outcome ? earlierInWords(outcome) : []) output.note(words)
    if (outcome?.text) output.note(`${outcome.ref} approved by ${outcome.by?.name}. Note: ${outcome.text}`)
    return runProgram(argv, () => reportRun(client, outcome)).catch(async (cause: NodeJS.ErrnoException) => {
      const isMissing = cause.code === 'ENOENT'
      const why = `${argv[0]} ${isMissing ? 'was not found' : `could not be started (${messageOf(cause)})`}.`
      const next =
        "It runs with no shell: for pipes or variables, use `sayso run -- sh -c '…'`, or on Windows `cmd /c`."
      if (outcome) await tellSession(client, passage, why)
      if (output.json) await output.result(toFailure(new SaysoError('ERR_INPUT', why, next)), '')
      else output.note(`${why} ${next}`)
      // As a shell does.
      return isMissing ? 127 : 126
    })
  },
})

async function refuse({ outcome, rule, reason, acknowledge }: Passage, output: Output): Promise<number> {
  if (!outcome) {
    const next = 'Nothing ran. Do not try another way round; ask the person if it matters.'
    const denial = { ok: true, status: 'denied', picks: [], text: reason, rule, warnings: [], next }
    await output.result(denial, `${reason}\nNext: ${next}`)
    return EXIT_CODES.denied
  }
  await output.result(outcome, outcomeWords(outcome))
  await acknowledge()
  return EXIT_CODES[outcome.status]
}

/** The person said yes, and would otherwise believe that it ran. */
async function tellSession(client: AgentClient, { input, outcome }: Passage, error: string): Promise<void> {
  await reportRun(client, outcome, error)
  await client.call('post', { tool: 'Bash', state: 'failed', input, error }).catch(() => {})
}
