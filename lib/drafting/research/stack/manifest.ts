import { parse as parseToml } from 'smol-toml'

export interface Dependency {
  name: string
  /** As the manifest gives it, often a range. */
  version: string | null
}

export interface Manifest {
  /** Languages and runtimes. */
  platforms: Dependency[]
  dependencies: Dependency[]
  /** Each a sentence without its full stop. */
  constraints: string[]
}

/** The version that a lock file pins for a dependency of the package in `folder`, a path from the lock file. */
export type Pins = (dependency: Dependency, folder: string) => string | undefined

export interface Ecosystem {
  /** Names of its manifest files. */
  manifests: RegExp
  /** Extensions of its source files. */
  sources: RegExp
  /** `inherited` is the text of the parent manifests whose values it may use, the nearest first. */
  read: (text: string, name: string, inherited: string) => Manifest
  /** By lock file name. */
  locks: Record<string, (text: string) => Pins>
}

/** The value at a path of keys in parsed data of unknown shape. */
function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>(
    (value, key) => (typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined),
    data,
  )
}

export function textAt(data: unknown, ...keys: string[]): string | null {
  const value = valueAt(data, ...keys)
  return typeof value === 'string' ? value : null
}

export function listAt(data: unknown, ...keys: string[]): unknown[] {
  const value = valueAt(data, ...keys)
  return typeof value === 'object' && value !== null ? Object.values(value) : []
}

/** A table of `name: "version"` or `name: {version}`. */
export function dependenciesAt(data: unknown, ...keys: string[]): Dependency[] {
  const table = valueAt(data, ...keys)
  if (typeof table !== 'object' || table === null) return []
  return Object.keys(table).map((name) => ({ name, version: textAt(table, name) ?? textAt(table, name, 'version') }))
}

/** Every match of a pattern whose groups are the name and the version. */
export function dependenciesIn(text: string, pattern: RegExp): Dependency[] {
  return [...text.matchAll(pattern)].map(([, name = '', version]) => ({ name, version: version?.trim() ?? null }))
}

export function firstGroup(text: string, pattern: RegExp): string | null {
  return pattern.exec(text)?.[1] ?? null
}

/** A constraint, if its value is known. */
export function stated(value: string | null, sentence: (value: string) => string): string[] {
  return value ? [sentence(value)] : []
}

export function pinnedAmong(pins: Dependency[]): (dependency: Dependency) => string | undefined {
  const key = (name: string): string => name.toLowerCase().replaceAll('_', '-')
  return ({ name, version }) => {
    const candidates = pins.filter((pin) => key(pin.name) === key(name)).flatMap((pin) => pin.version ?? [])
    // Where several versions are locked, the manifest's own is the one of its major version.
    const major = /(?:0\.)?\d+/.exec(version ?? '')?.[0]
    return candidates.find((candidate) => candidate.startsWith(`${major ?? ''}.`)) ?? candidates.at(-1)
  }
}

/** Cargo, Poetry, uv and PDM all list `[[package]]` tables. */
export function pinnedInToml(text: string): (dependency: Dependency) => string | undefined {
  return pinnedAmong(
    listAt(parseToml(text), 'package').map((pin) => ({
      name: textAt(pin, 'name') ?? '',
      version: textAt(pin, 'version'),
    })),
  )
}
