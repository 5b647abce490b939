import { type Card, toPublicCard, withKind } from '../../../shared/cardKinds'
import type { CardFields, Warning } from '../../../shared/contract/card'
import { SaysoError } from '../../../shared/contract/errors'
import { admitCard } from '../../domain/cards/admitCard'
import { type PageSource, packPage, unpackPage } from '../../domain/pages/pageSource'
import { newSecretPath } from '../../platform/secretFile'
import { gatherPage, placeOf } from '../review/page/gatherPage'
import { digestOf, readPageFile, TOO_LARGE } from '../review/page/plainFile'

export interface Intake {
  card: Card
  warnings: Warning[]
  /** The Summary page, to be stored under its digest. */
  page?: { digest: string; html: string }
}

/** Runs `admitCard`, then the checks that need the disk. No file is opened for an agent on another `machine`. */
export async function intake(
  fields: CardFields,
  { cwd, machine }: { cwd?: string; machine?: string },
  previous?: Card,
): Promise<Intake> {
  if (machine && fields.ui === 'secret') {
    throw new SaysoError(
      'ERR_FORBIDDEN',
      "Only an agent on the host's own machine can ask for a secret, because the value goes to a file there.",
      'Ask the person to put the credential in place on your machine.',
    )
  }
  const { card: admitted, warnings } = admitCard(fields, {
    cwd,
    previous: previous && toPublicCard(previous),
  })
  const card = withKind(admitted)
  if (card.kind === 'secret') card.toFile = newSecretPath(card.toFile)

  async function warningsWith(page: PageSource, file?: string): Promise<Warning[]> {
    const { missing } = await gatherPage(page, placeOf({ cwd, machine }, file))
    if (!missing) return warnings
    const message = `The Summary will not show: ${missing}. It runs no scripts and fetches nothing. Use Markdown, inline SVG, or pictures in the checkout.`
    return [...warnings, { code: 'SUMMARY_INCOMPLETE', message }]
  }

  if (fields.summaryHtml) {
    const page = { digest: digestOf(fields.summaryHtml), html: fields.summaryHtml }
    return {
      card: { ...card, summary: { digest: page.digest } },
      warnings: await warningsWith(unpackPage(page.html)),
      page,
    }
  }
  const path = card.summary?.path
  if (path && !machine) {
    // A page that is missing may still be written. The template stands in until then.
    const { page, digest, problem } = await readPageFile(path)
    if (path !== previous?.summary?.path && problem === TOO_LARGE) {
      throw new SaysoError(
        'ERR_TOO_LARGE',
        `The Summary page ${path} ${problem}.`,
        'Shorten it, or leave it out.',
      )
    }
    card.summary = { path, ...(digest && { digest }) }
    // The file is rewritten for the next version, which is then compared with this copy.
    const copy = page && digest && page.format !== 'html' ? { digest, html: packPage(page) } : undefined
    if (page) return { card, warnings: await warningsWith(page, path), page: copy }
  }
  return {
    card,
    warnings:
      card.summary || !card.detail
        ? warnings
        : await warningsWith({ format: 'markdown', source: card.detail }),
  }
}
