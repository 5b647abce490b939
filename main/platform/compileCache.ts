import module from 'node:module'
import { join } from 'node:path'

/**
 * Keeps the code that is loaded from now on in its compiled form, for the next start. It goes in the data
 * folder, since an agent may write to the temporary one. Node 20 has no such cache.
 */
export function keepCompiledCode(home: string): void {
  module.enableCompileCache?.(join(home, 'cache'))
}
