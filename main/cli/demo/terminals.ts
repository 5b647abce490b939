import { setTimeout } from 'node:timers/promises'
import { SECOND } from '../../../shared/duration'
import { paragraphs } from '../../../shared/text'
import { think } from './agentSteps'
import { claudeCode, codex, type Dialect, gemini, opencode } from './dialects'
import { commitFirstTry, commitSecondTry } from './refundCommits'
import { type Heard, ScriptedClient } from './scriptedClient'

export interface TerminalRole {
  folder: string
  dialect: Dialect
  task: string
  /** Resolves to the last message of its turn. */
  play(client: ScriptedClient): Promise<string>
}

/** Two spaces end a line in Markdown. */
const quoted = (words: string): string => words.replace('From Sayso:', '').trim().replace(/^.*$/gm, '> $&  ')

/** A script cannot act on words, so it shows what a model would have been given. */
const repeat = (told: string): string =>
  paragraphs('I only follow a script. A real agent would now act on this:', quoted(told))

/** The person's note and comments, if they came with the refusal. */
const wordsOf = ({ told }: Heard): string | undefined => told?.match(/(?:They wrote|Their note): (.+)/s)?.[1]

/** The last words of a turn: what a real agent `would` do after a yes, or what stays undone. */
function closing(heard: Heard, would: string, otherwise: string): string {
  const words = wordsOf(heard)
  if (!heard.isAllowed) return paragraphs(otherwise, words && repeat(words))
  return `Here a real agent would ${would}. The demo runs nothing.`
}

/** Asks, and once more if the person sent it back with words. */
async function twoTries(
  client: ScriptedClient,
  first: Promise<Heard>,
  change: string,
  second: () => Promise<Heard>,
): Promise<Heard> {
  const heard = await first
  if (!wordsOf(heard)) return heard
  await think()
  client.say(`${change} (A script cannot read your words, so this change was prepared.)`)
  return second()
}

const PLAN = `# Add search to the docs

## Steps

1. Build an index of all 214 pages when the site is built.
2. Add a search box to the header, opened with \`/\`.
3. Delete the old A to Z page.

## Risks

The index adds 380 KB to the first search. It is not loaded until then.
`

/** The demo's agents that know nothing of Sayso. Their cards come from their hooks. */
export const TERMINALS: Record<string, TerminalRole> = {
  migrator: {
    folder: 'billing',
    dialect: claudeCode,
    task: 'Migrate invoices',
    async play(client) {
      await client.run('ls migrations')
      await client.run('cat .env')
      await client.run('make test-db', { fails: true })
      client.say(
        'The migration is written. Careful: `DATABASE_URL` points at **staging**, not at the local database.',
      )
      const heard = await client.run('make migrate')
      return closing(heard, `run \`${heard.input?.command ?? 'make migrate'}\``, 'Left staging as it was.')
    },
  },

  'refund-fixer': {
    folder: 'billing',
    dialect: codex,
    task: 'Retry refunds',
    async play(client) {
      const push = 'git push origin main'
      commitFirstTry()
      await client.run('npm test')
      client.say('A failed refund is now tried again until it goes through. All 41 tests pass.')
      const heard = await twoTries(client, client.run(push), 'Retries now stop after three.', () => {
        commitSecondTry()
        return client.run(push)
      })
      return closing(heard, 'push', 'Not pushed.')
    },
  },

  'search-planner': {
    folder: 'docs-site',
    dialect: claudeCode,
    task: 'Add search',
    async play(client) {
      const propose = (plan: string): Promise<Heard> => client.ask('ExitPlanMode', { plan })
      const heard = await twoTries(client, propose(PLAN), 'The A to Z page now stays.', () =>
        propose(PLAN.replace('Delete the old A to Z page', 'Keep the old A to Z page, and link to it')),
      )
      return closing(heard, 'start on the plan', 'I left the plan there.')
    },
  },

  'link-fixer': {
    folder: 'docs-site',
    dialect: opencode,
    task: 'Fix broken links',
    async play(client) {
      const told = await client.endTurn(
        'I fixed 14 links. Three more point at pages that no longer exist.\n\n' +
          'What should I do with the three dead links?\n\n' +
          '1. Redirect them to the nearest page (recommended)\n2. Remove them',
      )
      await think()
      return repeat(told)
    },
  },

  'test-mender': {
    folder: 'billing',
    dialect: gemini,
    task: 'Fix flaky tests',
    async play(client) {
      // It asks nothing, and works until a message reaches it after one of its calls.
      for (; ; await setTimeout(5 * SECOND)) {
        const told = await client.ran('npm test')
        if (told) return repeat(told)
      }
    },
  },

  'note-writer': {
    folder: 'docs-site',
    dialect: opencode,
    task: 'Release notes',
    play: async () => 'The notes for 4.2 are written: 6 features and 19 fixes.',
  },
}

export async function playTerminal(name: string, { dialect, task, play }: TerminalRole): Promise<never> {
  const client = new ScriptedClient(name, dialect)
  await client.begin(task)
  for (let message = await play(client); ; await think()) message = repeat(await client.endTurn(message))
}
