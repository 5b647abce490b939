import { isUtf8 } from 'node:buffer'
import type { Piece } from '../../shared/contract/evidence'
import { LIMITS } from '../../shared/contract/limits'
import { inside } from '../domain/rules/pathRule'
import { decodeText } from '../platform/decodeText'
import { GONE, readPlainFile } from '../platform/plainFile'
import { isShare, realPath } from '../platform/realPath'
import { findRepository } from '../platform/repository'

/** A file's text, or why there is none, worded to follow its name. */
export type Text = { text: string; problem?: undefined } | { text?: undefined; problem: string }

export const NOT_TEXT = 'is not text'

/** Files larger than a card's evidence are read too, since a small edit of one makes a small diff. */
export const MOST_BYTES: number = 4 * LIMITS.evidenceBytes

/** With `exactly`, a UTF-8 file keeps its line endings and its BOM, as a diff must. */
export async function readText(path: string, { exactly = false } = {}): Promise<Text> {
  const real = isShare(path) ? undefined : realPath(path)
  if (!real || /^\/(dev|proc|sys)\/(?!shm\/)/.test(real)) return { problem: GONE }
  const { bytes, problem } = await readPlainFile(real, MOST_BYTES)
  if (!bytes) return { problem }
  const text = exactly && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : decodeText(bytes)
  return text.includes('\0') ? { problem: NOT_TEXT } : { text }
}

/** Names a file from the top of the checkout around `cwd`, and says where it leads. */
export function fileAt(path: string, cwd: string): NonNullable<Piece['file']> {
  const real = realPath(path)
  const top = findRepository(cwd)?.worktree ?? cwd
  return { name: inside(top, path) || inside(top, real) || path, paths: [...new Set([path, real])] }
}
