// Compiling is much of a short command's time, so its result is kept. It is code, and so belongs in the data folder,
// which agents may not write to. Node's own choice, the temporary folder, is open even to a sandbox.
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { attempt } from './attempt'
import { dataFolder, replaceFile } from './dataFolder'

const cacheFolder = (home = dataFolder()): string => join(home, 'cache')

/** For all that is loaded from here on. Node 20 cannot, and no data folder is made just for this. */
export function keepCompiledCode(home: string = dataFolder()): void {
  if (existsSync(home)) require('node:module').enableCompileCache?.(cacheFolder(home))
}

/**
 * `require` for the hooks' bundle, which is beside this program. Measured on a whole hook, it saves nearly twice
 * what `keepCompiledCode` does, and it works on Node 20.
 */
export function requireCompiled<Exports>(path: string): Exports {
  const cache = join(cacheFolder(), `hooks-${process.version}-${process.arch}`)
  const source = readFileSync(path)
  // V8 checks only the length of the source, so a copy of it goes first.
  const kept = attempt(() => readFileSync(cache))
  const cachedData = kept?.subarray(0, source.length).equals(source)
    ? kept.subarray(source.length)
    : undefined
  const script = new Script(`(function (exports, require, __dirname, __filename) {${source}\n})`, {
    filename: path,
    cachedData,
  })
  function keep(): void {
    if (!existsSync(dirname(cache))) mkdirSync(dirname(cache), { mode: 0o700 })
    replaceFile(cache, Buffer.concat([source, script.createCachedData()]))
  }
  // By then the functions that a hook calls are compiled too.
  if (script.cachedDataRejected !== false) process.on('exit', () => attempt(keep))

  const loaded = { exports: {}, loaded: true }
  // Its chunks require it in turn.
  require.cache[path] = loaded as NodeJS.Module
  script.runInThisContext()(loaded.exports, require, dirname(path), path)
  return loaded.exports as Exports
}
