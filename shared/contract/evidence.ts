import { z } from 'zod'
import { path } from './fields'

const kind = z.enum(['commits', 'diff', 'files', 'script'])

/** One fact about the checkout, as the person reads it. */
export const evidence = z.object({
  kind,
  title: z.string(),
  text: z
    .string()
    .describe(
      'commits: a line for each, newest first, as "HASH SUBJECT (AUTHOR)". diff: a patch as git writes it. ' +
        'files: a line for each, as "PATH: STATE". script: its lines',
    ),
  brief: z.string().optional().describe('Its share of the one-line digest, such as "3 commits"'),
  note: z.string().optional().describe('What to know when reading it, and what is not shown'),
  cut: z.literal(true).optional().describe('A limit or a failure cost some or all of it. `note` says what'),
})
export type Evidence = z.infer<typeof evidence>

export const seals = z
  .array(z.string().max(100).nullable())
  .max(200)
  .describe('A hash of each fact that a yes is bound to; null for one that could not be read')
export type Seals = z.infer<typeof seals>

/** Where a card's evidence came from. */
export const gathered = z.object({
  at: z.iso.datetime(),
  reportedBy: z.string().optional().describe('The machine that sent it. The host could not check it'),
  range: z.string().optional().describe('What `diff` asked for'),
  folder: z.string(),
  seals,
})

const piece = z.object({
  text: z.string(),
  file: z
    .object({ name: path, paths: z.array(path).max(4) })
    .optional()
    .describe('The file whose content this is, with every absolute path that it goes by'),
})
export type Piece = z.infer<typeof piece>

const finding = z.object({
  kind,
  title: z.string().max(1000),
  brief: z.string().max(200).optional(),
  note: z.string().max(10_000).optional(),
  cut: evidence.shape.cut,
  pieces: z.array(piece).max(2000),
})
export type Finding = z.infer<typeof finding>

/** Evidence as it is gathered: still in pieces, so that the host can leave out the files that its rules protect. */
export const findings = z
  .object({ found: z.array(finding).max(200), seals, checkout: path.optional() })
  .describe("From Sayso's own command or SDK on another machine: what it read in the checkout there")
export type Findings = z.infer<typeof findings>
