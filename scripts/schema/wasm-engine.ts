import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import type * as Engine from '@prisma/schema-engine-wasm'

type Bindings = typeof Engine & WebAssembly.ModuleImports & { __wbg_set_wasm: (exports: WebAssembly.Exports) => void }

const BINDINGS = '@prisma/schema-engine-wasm/schema_engine_bg'

/** The package is made for bundlers, so its two halves are joined by hand. They can be joined only once. */
async function load(): Promise<typeof Engine.SchemaEngine> {
  const folder = path.dirname(createRequire(import.meta.url).resolve(BINDINGS))
  const bindings = (await import(BINDINGS)) as Bindings
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } })
  const { instance } = await WebAssembly.instantiate(readFileSync(path.join(folder, 'schema_engine_bg.wasm')), {
    './schema_engine_bg.js': bindings,
  })
  bindings.__wbg_set_wasm(instance.exports)
  const start = instance.exports.__wbindgen_start as () => void
  start()
  return bindings.SchemaEngine
}

/** Prisma's schema engine as WebAssembly, which unlike the native one needs no download. */
export const SchemaEngine = await load()
