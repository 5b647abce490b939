import type { z } from 'zod'
import { badInput, SaysoError } from '../../../shared/contract/errors'

type Issue = z.core.$ZodIssue

/** A path as people write it: `questions[0].title`. */
function fieldName(path: PropertyKey[]): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
  return steps.join('').replace(/^\./, '')
}

/** Checks an operation's input, and refuses it by naming the field. */
export function parseInput<Output>(operation: string, schema: z.ZodType<Output>, input: unknown): Output {
  const parsed = schema.safeParse(input ?? {})
  if (parsed.success) return parsed.data
  const issue = parsed.error.issues.map(mostSpecific)[0]
  const field = fieldName(issue?.path ?? []) || operation
  if (issue?.code === 'custom' && issue.params?.tooLarge) {
    throw new SaysoError(
      'ERR_TOO_LARGE',
      `${field} ${issue.message}.`,
      'Shorten it, or put it in a file and link that.',
    )
  }
  if (issue?.code === 'too_big' && (issue.origin === 'array' || issue.origin === 'string')) {
    const unit = issue.origin === 'array' ? 'entries' : 'characters'
    throw new SaysoError(
      'ERR_TOO_LARGE',
      `${field} is over the limit of ${issue.maximum} ${unit}.`,
      `Send fewer ${unit}.`,
    )
  }
  throw badInput(
    `${field}: ${issue?.message}.`,
    "Correct that field. The command's --help and /v1/openapi.json list them all.",
  )
}

/** A union only says "invalid input". The branch of the right type knows what is really wrong. */
function mostSpecific(issue: Issue): Issue {
  if (issue.code !== 'invalid_union') return issue
  const inner = issue.errors.flat().find(({ code, path }) => code !== 'invalid_type' || path.length > 0)
  return inner ? mostSpecific({ ...inner, path: [...issue.path, ...inner.path] }) : issue
}
