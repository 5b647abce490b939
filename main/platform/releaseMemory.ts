import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

/** Starting grows V8's heap by several megabytes, which an idle process never gives back by itself. */
export function releaseMemory(): void {
  setFlagsFromString('--expose-gc')
  const collect: (options: object) => void = runInNewContext('gc')
  // The compile cache holds only under the flags that it was made with.
  setFlagsFromString('--no-expose-gc')
  collect({ type: 'major', flavor: 'last-resort' })
}
