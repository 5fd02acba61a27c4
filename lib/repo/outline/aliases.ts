import JSON5 from 'json5'
import { posix } from 'node:path'
import type { Language } from '@/lib/repo/files/language'
import { folderOf } from '@/lib/text/paths'

/** A specifier and the path that it stands for. Each may hold one `*`. */
type Alias = [specifier: string, target: string]

/** What one `tsconfig.json` or `package.json` says about imports. Paths are relative to its folder. */
export interface Aliases {
  /** For the files in its folder and below. */
  local: Alias[]
  /** For the whole repository: a package's entry points. */
  exported: Alias[]
  extended: string[]
}

const MOST_TARGETS = 8
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm?|cjs|types|src)\/)?/

const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? { ...value } : {}

/** Every string in a value, however its lists and conditions nest. */
function stringsIn(value: unknown, depth = 4): string[] {
  if (typeof value === 'string') return [value]
  return depth === 0 ? [] : Object.values(fieldsOf(value)).flatMap((inner) => stringsIn(inner, depth - 1))
}

function ofTsconfig(config: Record<string, unknown>): Aliases {
  const { baseUrl, paths } = fieldsOf(config.compilerOptions)
  const [base] = stringsIn(baseUrl)
  const local = Object.entries(fieldsOf(paths)).flatMap(([specifier, targets]) =>
    stringsIn(targets).map((target): Alias => [specifier, posix.join(base ?? '.', target)]),
  )
  if (base !== undefined) local.push(['*', posix.join(base, '*')])
  return { local, exported: [], extended: stringsIn(config.extends) }
}

/** A manifest names what its build writes, which is seldom committed, so the source is tried first. */
function entryPoints(specifier: string, targets: unknown): Alias[] {
  const paths = stringsIn(targets).flatMap((target) => [
    target.replace(BUILD_FOLDER, 'src/').replace(/\.d\.[cm]?ts$/, ''),
    target,
  ])
  return [...new Set(paths)].slice(0, MOST_TARGETS).map((path) => [specifier, path])
}

function ofManifest({ name, exports, imports, source, module, main }: Record<string, unknown>): Aliases {
  const subpaths = Object.entries(fieldsOf(exports)).filter(([key]) => key.startsWith('.'))
  const entries: [string, unknown][] = subpaths.length > 0 ? subpaths : [['.', [exports, source, module, main]]]
  return {
    local: Object.entries(fieldsOf(imports)).flatMap(([specifier, targets]) => entryPoints(specifier, targets)),
    exported:
      typeof name === 'string' ? entries.flatMap(([path, targets]) => entryPoints(name + path.slice(1), targets)) : [],
    extended: [],
  }
}

/** Undefined for any other kind of file, and for one that does not parse. */
export function findAliases(text: string, language: Language): Aliases | undefined {
  if (language !== 'tsconfig' && language !== 'node-manifest') return undefined
  try {
    return (language === 'tsconfig' ? ofTsconfig : ofManifest)(fieldsOf(JSON5.parse(text)))
  } catch {
    return undefined
  }
}

function follow([pattern, target]: Alias, specifier: string): string[] {
  const star = pattern.indexOf('*')
  if (star < 0) return pattern === specifier ? [target] : []
  const end = specifier.length - (pattern.length - star - 1)
  const fits =
    end >= star && specifier.startsWith(pattern.slice(0, star)) && specifier.endsWith(pattern.slice(star + 1))
  return fits ? [target.replace('*', () => specifier.slice(star, end))] : []
}

const fromTop = (path: string, aliases: readonly Alias[]): Alias[] =>
  aliases.map(([specifier, target]) => [specifier, posix.join(folderOf(path), target)])

const packageOf = (specifier: string): string => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')

/** All the aliases of one tree. */
export class AliasTable {
  private readonly byFolder = new Map<string, Alias[]>()
  private readonly byPackage = new Map<string, Alias[]>()

  constructor(files: readonly { path: string; aliases?: Aliases }[]) {
    const declared = new Map(files.flatMap(({ path, aliases }) => (aliases ? [[path, aliases]] : [])))
    for (const [path, { exported }] of declared) {
      // The set grows while it is walked, and so ends even where configurations extend each other.
      const chain = new Set([path])
      const local = this.byFolder.get(folderOf(path)) ?? []
      for (const link of chain) {
        local.push(...fromTop(link, declared.get(link)?.local ?? []))
        for (const base of declared.get(link)?.extended ?? []) {
          chain.add(posix.join(folderOf(link), base.replace(/(?:\.json)?$/, '.json')))
        }
      }
      // As in TypeScript, the longest prefix wins.
      const prefixLength = ([pattern]: Alias): number => (pattern.includes('*') ? pattern.indexOf('*') : 1e6)
      local.sort((a, b) => prefixLength(b) - prefixLength(a))
      this.byFolder.set(folderOf(path), local)
      if (exported[0]) this.byPackage.set(packageOf(exported[0][0]), fromTop(path, exported))
    }
  }

  /** The paths that a specifier may stand for in a file, likeliest first. */
  targetsOf(from: string, specifier: string): string[] {
    const targets: string[] = []
    for (let folder = from; folder !== '';) {
      folder = folderOf(folder)
      for (const alias of this.byFolder.get(folder) ?? []) targets.push(...follow(alias, specifier))
    }
    for (const alias of this.byPackage.get(packageOf(specifier)) ?? []) targets.push(...follow(alias, specifier))
    return targets
  }
}
