// Holds `dependencies` to the packages that the build leaves outside its bundles, since only those are shipped.
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import path from 'node:path'
import { projectRoot } from '@/lib/cli/project-root'
import manifest from '@/package.json'

/** Next loads these itself. */
const FOR_NEXT = ['react', 'react-dom']
/** Loaded only to build, which an installed package never does. */
const FOR_CLONES = ['esbuild']
/** An import that esbuild left in place, or a package that is looked up by name, which no bundler follows. */
const LOADS =
  /(?:^import (?:[^;"'`]*? from )?|\bawait import\(|\b(?:createRequire\d*\(import\.meta\.url\)(?:\.resolve)?|require\d*\.resolve|import\.meta\.resolve)\()"((?:@[\w.-]+\/)?\w[\w.-]*)[/"]/gm

const read = (file: string): string => readFileSync(path.join(projectRoot, file), 'utf8')

function loadedByBundles(): string[] {
  // The stamps name the files of the latest build; dist/ may also hold older chunks.
  const bundles = (read('dist/cli.stamp') + '\n' + read('dist/server.stamp')).match(/(?<= )dist\/.*\.mjs$/gm) ?? []
  return bundles.flatMap((file) => [...read(file).matchAll(LOADS)].map(([, name = '']) => name))
}

/** Next reaches each through a link such as pg-587764f78a6c7a9c. */
function loadedByWeb(): string[] {
  const links = path.resolve(projectRoot, process.env.GROUNDPLAN_NEXT_DIR || '.next', 'node_modules')
  const within = (folder: string): string[] =>
    readdirSync(path.join(links, folder)).flatMap((name) =>
      lstatSync(path.join(links, folder, name)).isSymbolicLink() ? [folder + name] : within(`${name}/`),
    )
  return existsSync(links) ? within('').map((link) => link.replace(/-[0-9a-f]{16}$/, '')) : []
}

const loaded = new Set([...FOR_NEXT, ...loadedByBundles(), ...loadedByWeb()])
const shipped = Object.keys(manifest.dependencies)
const problems = [
  ...[...loaded]
    .filter((name) => !isBuiltin(name) && !FOR_CLONES.includes(name) && !shipped.includes(name))
    .map((name) => `The built product loads ${name}, which a package would lack. Run: npm install --save-prod ${name}`),
  ...shipped
    .filter((name) => !loaded.has(name))
    .map((name) => `${name} is bundled or unused, and need not be shipped whole. Run: npm install --save-dev ${name}`),
]
if (read('package-lock.json').includes('"resolved":'))
  problems.push('package-lock.json says where packages come from. Run npm install, with the .npmrc of this folder.')

console.log(problems.join('\n') || `The ${shipped.length} dependencies are the packages that the built product loads.`)
if (problems.length > 0) process.exitCode = 1
