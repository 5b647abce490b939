import { renameSync, rmSync } from 'node:fs'

/** Windows refuses to move or remove a file that another program has open, as a virus scanner has each new one. */
const HELD = ['EPERM', 'EACCES', 'EBUSY', 'ENOTEMPTY']
const PAUSES_MS = [5, 10, 25, 50, 100, 200, 400, 800, 1500]

export function whenLetGo(work: () => void, system: NodeJS.Platform = process.platform): void {
  for (const pause of system === 'win32' ? PAUSES_MS : []) {
    try {
      work()
      return
    } catch (cause) {
      if (!HELD.includes(Object(cause).code)) throw cause
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  work()
}

export const movePath = (from: string, to: string): void => whenLetGo(() => renameSync(from, to))

/** Removes a file or a whole folder, if it is there. */
export const removePath = (path: string): void =>
  whenLetGo(() => rmSync(path, { recursive: true, force: true }))
