import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { Script } from 'node:vm'

/**
 * Runs a CommonJS bundle and gives its exports. What V8 compiles in the first run is kept for the next, as Node 20 has
 * no compile cache. It lies beside the bundle, since a folder that the environment names could hold anyone's code.
 */
export function loadScript(file: string): unknown {
  const { ino, size, ctimeNs } = statSync(file, { bigint: true })
  const source = readFileSync(file, 'utf8')
  const cacheFile = `${file}.cache`
  // V8 refuses the code of another Node, but tells sources apart only by their length.
  const stamp = Buffer.from(`${ino} ${size} ${ctimeNs}\n`)
  const kept = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined
  const cachedData = kept?.subarray(0, stamp.length).equals(stamp) ? kept.subarray(stamp.length) : undefined
  const script = new Script(`(function (module, require) {${source}\n})`, { filename: file, cachedData })
  if (!cachedData || script.cachedDataRejected) {
    process.once('exit', () => {
      try {
        writeFileSync(`${cacheFile}.${process.pid}`, Buffer.concat([stamp, script.createCachedData()]))
        renameSync(`${cacheFile}.${process.pid}`, cacheFile)
      } catch {
        // The folder is read-only, so each run compiles.
      }
    })
  }
  const module = { exports: {} }
  const run = script.runInThisContext() as (module: object, require: NodeJS.Require) => void
  run(module, createRequire(file))
  return module.exports
}
