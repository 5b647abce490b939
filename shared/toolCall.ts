import { z } from 'zod'

const diffLine = z.object({
  sign: z.enum(['+', '-', ' ', '@']).describe('@ stands for lines left out because they do not change'),
  text: z.string(),
})
export type DiffLine = z.infer<typeof diffLine>

const hunk = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('replace'), before: z.string(), after: z.string(), everywhere: z.boolean() }),
  z.object({ kind: z.literal('content'), text: z.string() }),
  z.object({ kind: z.literal('patch'), lines: z.array(diffLine) }),
])
export type Hunk = z.infer<typeof hunk>

const editedFile = z.object({
  path: z.string(),
  access: z.enum(['create', 'write', 'delete']),
  movedTo: z.string().optional(),
  hunks: z.array(hunk),
})
export type EditedFile = z.infer<typeof editedFile>

const anyCall = z.object({
  rest: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('The input fields that the call leaves out. Without it, the whole input is shown as it came'),
  stableInput: z.string().optional().describe("The part of the input that all of a client's events repeat"),
  knownAs: z.string().optional().describe('Its name in rules, such as WebFetch, if its own is another'),
  requiredAs: z.array(z.string()).optional().describe('Its other names in SAYSO_REQUIRE_TOOLS'),
})

/** What a tool call does, whichever client made it. The tool's own name and input travel beside it. */
export const toolCall = z.discriminatedUnion('kind', [
  anyCall.extend({
    kind: z.literal('shell'),
    dialect: z.enum(['bash', 'powershell']),
    command: z.string(),
    workdir: z.string().optional().describe("Where it runs, if not in the agent's own folder"),
  }),
  anyCall.extend({ kind: z.literal('read'), paths: z.array(z.string()) }),
  anyCall.extend({
    kind: z.literal('search'),
    glob: z.string(),
    moreGlobs: z.array(z.string()).optional(),
    only: z.array(z.string()).optional().describe('Patterns for the names of the files to search'),
  }),
  anyCall.extend({ kind: z.literal('edit'), files: z.array(editedFile) }),
  anyCall.extend({
    kind: z.literal('fetch'),
    url: z.string().optional(),
    moreUrls: z.array(z.string()).optional(),
  }),
  anyCall.extend({ kind: z.literal('mcp'), server: z.string(), tool: z.string() }),
  anyCall.extend({
    kind: z.literal('other'),
    markdown: z.string().optional(),
    subject: z.string().optional().describe("The input field that a rule's pattern is matched with"),
  }),
])
export type ToolCall = z.infer<typeof toolCall>

/** A tool's name and input, as its caller sent them. */
export interface SentCall {
  tool: string
  input?: unknown
}

export type ReadToolCall = (sent: SentCall) => ToolCall

/** How to read each of a client's tools, by its name in lower case. */
export type ToolReaders = Record<string, (fields: Record<string, unknown>) => ToolCall>
