import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

/** @typedef {'cli' | 'hook' | 'server'} BundleName */
/** @typedef {import('esbuild').BuildOptions} BuildOptions */

const root = fileURLToPath(new URL('..', import.meta.url))
/** @type {(id: '../package.json') => typeof import('../package.json')} */
const load = createRequire(import.meta.url)
const manifest = load('../package.json')
const SETTINGS = ['package.json', 'tsconfig.json', 'bin/bundle.mjs']

/** An installed package comes built and without its sources, and its folder may be read-only. */
export const isInstalledPackage = !existsSync(path.join(root, 'lib'))

/**
 * The tables of encodings are larger than all the rest, and seldom needed.
 * @type {import('esbuild').Plugin}
 */
const decodeApart = {
  name: 'decode-apart',
  setup: (build) =>
    build.onResolve({ filter: /^@\/lib\/text\/decode$/ }, () => ({ path: './decode.cjs', external: true })),
}

/**
 * Zod's translations are half of it, and none is used.
 * @type {import('esbuild').Plugin}
 */
const withoutLocales = {
  name: 'without-locales',
  setup: (build) => build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export {}' })),
}

/** @type {Record<BundleName, BuildOptions>} */
const BUNDLES = {
  // Split, so that each command loads only its own packages.
  cli: { entryPoints: { cli: 'lib/cli/main.ts' }, splitting: true, chunkNames: 'cli-[name]-[hash]' },
  // One script, whose compiled code can be kept: see lib/cli/load-script.ts. A script cannot import().
  hook: {
    entryPoints: { hook: 'lib/cli/hook/decide.ts', decode: 'lib/text/decode.ts' },
    plugins: [decodeApart, withoutLocales],
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    banner: {},
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    sourcemap: false,
  },
  server: {
    entryPoints: {
      worker: 'lib/worker/main.ts',
      thread: 'lib/worker/thread/main.ts',
      demo: 'lib/cli/demo/main.ts',
      'setup-link': 'lib/cli/launcher/print-setup-link.ts',
    },
    plugins: [withoutLocales],
  },
}

/**
 * Another process may be loading the file at this moment.
 * @param {string} file
 * @param {string | Uint8Array} contents
 */
function replaceFile(file, contents) {
  mkdirSync(path.dirname(file), { recursive: true })
  writeFileSync(`${file}.${process.pid}`, contents)
  renameSync(`${file}.${process.pid}`, file)
}

/**
 * @param {string} file
 * @returns {string}
 */
function stampLine(file) {
  const stats = statSync(path.join(root, file), { throwIfNoEntry: false })
  return `${stats?.mtimeMs ?? 0}:${stats?.size ?? 0} ${file}`
}

/** @param {BundleName} name */
const stampFile = (name) => path.join(root, 'dist', `${name}.stamp`)

/** @param {BundleName} name */
const stampLines = (name) => readFileSync(stampFile(name), 'utf8').split('\n')

/**
 * @param {BundleName} name
 * @returns {boolean}
 */
function isFresh(name) {
  if (!existsSync(stampFile(name))) return false
  return stampLines(name).every((line) => line === stampLine(line.slice(line.indexOf(' ') + 1)))
}

/**
 * @param {BundleName} name
 * @param {() => void} [onBuilt]
 * @returns {BuildOptions}
 */
export function bundleOptions(name, onBuilt) {
  /** @param {import('esbuild').BuildResult} result */
  function save({ outputFiles, metafile, errors }) {
    if (errors.length > 0 || !outputFiles || !metafile) return
    for (const file of outputFiles) replaceFile(file.path, file.contents)
    const files = [...SETTINGS, ...Object.keys(metafile.inputs), ...Object.keys(metafile.outputs)]
    // The hook's script is a part of the command line, and one stamp is quicker to check than two.
    const lines = new Set([...files.map(stampLine), ...(name === 'cli' ? stampLines('hook') : [])])
    replaceFile(stampFile(name), [...lines].join('\n'))
    onBuilt?.()
  }
  return {
    absWorkingDir: root,
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    bundle: true,
    // A package ships its dependencies whole, and every other library inside these bundles. Only a clone loads esbuild.
    external: [...Object.keys(manifest.dependencies), 'esbuild'],
    // Bundled CommonJS calls `require`, which an ES module lacks.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    alias: { 'server-only': 'next/dist/compiled/server-only/empty.js' },
    platform: 'node',
    format: 'esm',
    target: 'node20',
    sourcemap: true,
    sourcesContent: false,
    metafile: true,
    write: false,
    ...BUNDLES[name],
    plugins: [...(BUNDLES[name].plugins ?? []), { name: 'save', setup: (build) => build.onEnd(save) }],
  }
}

/**
 * Bundles into dist/ unless no file that went in or came out last time has changed.
 * @param {BundleName} name
 * @returns {Promise<void>}
 */
export async function ensureBundle(name) {
  if (isInstalledPackage && !existsSync(path.join(root, 'dist'))) {
    throw new Error(
      'This package was not built, because npm did not run its "prepare" script. Install it again with scripts allowed, or from a tarball.',
    )
  }
  if (isInstalledPackage || isFresh(name)) return
  if (name === 'cli') await ensureBundle('hook')
  const esbuild = await import('esbuild')
  await esbuild.build({ ...bundleOptions(name), logLevel: 'silent' })
}
