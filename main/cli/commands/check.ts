import { SaysoError } from '../../../shared/contract/errors'
import { LIMITS } from '../../../shared/contract/limits'
import { quoteCommand } from '../../domain/rules/shell/quote'
import { callerSettings } from '../../sdk/gate/passGate'
import { agentFlags, clientFor } from '../agentFlags'
import { command } from '../command'

async function readInput(given: string): Promise<unknown> {
  if (given !== '-') return (await import('../../platform/parseJson')).parseJson(given, 'value of --input')
  return (await import('../../platform/readText')).readJson('-', LIMITS.toolInputBytes, 'input')
}

export default command({
  audience: 'agents',
  about: 'Say what the rules make of a tool call: allow, ask or deny, and by which rule.',
  args: ['[-- CMD ARG…]'],
  flags: {
    tool: { value: 'NAME', about: 'The tool, such as Bash, Edit or mcp__github__create_issue' },
    input: { value: 'JSON', about: 'Its input (- is stdin). Or give a command after --' },
    ...agentFlags,
  },
  example: `sayso check --tool Bash --input '{"command": "git status && git push"}'`,
  async run({ flags, rest, output }) {
    const tool = flags.tool ?? (rest.length > 0 ? 'Bash' : undefined)
    if (!tool || (rest.length > 0 && flags.input !== undefined)) {
      throw new SaysoError(
        'ERR_INPUT',
        '`sayso check` needs either --tool with --input, or a command after --.',
        'See `sayso check --help`.',
      )
    }
    if (rest.length === 1 && /\s/.test(rest.join(''))) {
      output.note(
        'Warning: A quoted command is read as the name of one program. Leave out the quotes, or give a script with --tool Bash --input.',
      )
    }
    const input = rest.length > 0 ? { command: quoteCommand(rest) } : await readInput(flags.input ?? '{}')
    const client = clientFor(flags, output)
    const ruling = await client.call('check', { tool, input, ...callerSettings(client) })
    if (ruling.problem) output.note(`Warning: ${ruling.problem} The last good rules stay in force.`)
    const parts = ruling.parts.map(
      ({ verdict, text, rule }) =>
        `  ${verdict.padEnd(5)}  ${text.replaceAll('\n', ' ⏎ ')}  (${rule ?? 'no rule'})`,
    )
    await output.result(
      ruling,
      [`${ruling.verdict}: ${ruling.reason}`, ...(parts.length > 1 ? parts : [])].join('\n'),
    )
  },
})
