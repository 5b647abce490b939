import { realpath } from 'node:fs/promises'
import { extname, isAbsolute, resolve } from 'node:path'
import { LIMITS, sizeInWords } from '../../shared/contract/limits'
import { inside } from '../domain/rules/pathRule'
import { readPlainFile, tooLarge } from '../platform/plainFile'
import { isShare } from '../platform/realPath'
import { findRepository } from '../platform/repository'

const IMAGE_TYPES: Record<string, string> = {
  '.avif': 'avif',
  '.bmp': 'bmp',
  '.gif': 'gif',
  '.jpeg': 'jpeg',
  '.jpg': 'jpeg',
  '.png': 'png',
  '.svg': 'svg+xml',
  '.webp': 'webp',
}

export async function existing(path: string): Promise<string | undefined> {
  if (!isAbsolute(path) || isShare(path)) return undefined
  return realpath(path).catch(() => undefined)
}

/** Whether a real path is in the checkout around `cwd`, or in the main checkout of that worktree. */
export async function isInCheckout(path: string, cwd: string): Promise<boolean> {
  const { worktree = cwd, root = cwd } = findRepository(cwd) ?? {}
  const folders = await Promise.all([worktree, root].map(existing))
  return folders.some((folder) => folder && inside(folder, path) !== undefined)
}

/** A file as a `data:` address, if it has a picture's name. */
export function embedded(path: string, bytes: Buffer): string | undefined {
  const type = IMAGE_TYPES[extname(path).toLowerCase()]
  return type && `data:image/${type};base64,${bytes.toString('base64')}`
}

/** A relative name starts at `folder`, or else at `cwd`. */
export interface Place {
  cwd: string
  folder?: string
}

type Picture = { address: string; size: number } | { problem: string }

const TOO_MANY = `is past the limit of ${LIMITS.summaryPictures} pictures or ${sizeInWords(LIMITS.summaryPictureBytes)} in all`

async function readPicture(name: string, { cwd, folder = cwd }: Place, room: number): Promise<Picture> {
  if (/^(?:https?:|\/\/)/i.test(name)) return { problem: 'is on the web' }
  const file = name.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, '')
  const candidates = [file, file.replace(/[?#].*/s, '')].flatMap((one) => [
    resolve(folder, one),
    resolve(cwd, one),
  ])
  const path = (await Promise.all(candidates.map(existing))).find(Boolean)
  if (!path) return { problem: 'does not exist' }
  if (!(await isInCheckout(path, cwd))) return { problem: 'is outside the checkout' }
  const { bytes, problem } = await readPlainFile(path, room)
  if (!bytes) return { problem: problem === tooLarge(room) ? TOO_MANY : problem }
  const address = embedded(path, bytes)
  return address ? { address, size: bytes.length } : { problem: 'is not a picture' }
}

/** The pictures of a page that are in the checkout and fit in `room` bytes, and why each other one is left out. */
export async function readPictures(
  names: string[],
  place: Place,
  room: number = LIMITS.summaryPictureBytes,
): Promise<{ pictures: Map<string, string>; problems: Map<string, string> }> {
  const pictures = new Map<string, string>()
  const problems = new Map<string, string>()
  for (const [index, name] of names.entries()) {
    const picture =
      index < LIMITS.summaryPictures ? await readPicture(name, place, room) : { problem: TOO_MANY }
    if ('problem' in picture) problems.set(name, picture.problem)
    else {
      pictures.set(name, picture.address)
      room -= picture.size
    }
  }
  return { pictures, problems }
}
