import { posix } from 'node:path'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf, inFolder, nameOf } from '@/lib/text/paths'
import { COMPILED_ECOSYSTEMS } from './compiled-ecosystems'
import type { Dependency, Ecosystem, Manifest, Pins } from './manifest'
import { SCRIPT_ECOSYSTEMS } from './script-ecosystems'

const ECOSYSTEMS = [...SCRIPT_ECOSYSTEMS, ...COMPILED_ECOSYSTEMS]
const MOST_MANIFESTS = 20

export interface ReadManifest extends Manifest {
  path: string
  /** It governs one of the files that the request is about. */
  near: boolean
  pinned: (dependency: Dependency) => { version: string; source: string } | null
}

const depthOf = (path: string): number => path.split('/').length

/** Those that govern `nearPaths` first, innermost first; then the rest from the root down. An unreadable one is left out. */
export async function readManifests(paths: string[], nearPaths: string[], snapshot: Snapshot): Promise<ReadManifest[]> {
  const found = paths.flatMap((path) => {
    const ecosystem = ECOSYSTEMS.find(({ manifests }) => manifests.test(nameOf(path)))
    if (!ecosystem) return []
    const folder = path.endsWith('libs.versions.toml') ? folderOf(folderOf(path)) : folderOf(path)
    const governed = nearPaths.findIndex(
      (near) => ecosystem.sources.test(near) && (!folder || near.startsWith(`${folder}/`)),
    )
    const near = governed >= 0
    return { path, ecosystem, near, order: near ? governed * 100 - depthOf(path) : 10_000 + depthOf(path) }
  })

  const locks = new Map<string, Pins | null>()
  const manifests: ReadManifest[] = []
  for (const { path, ecosystem, near } of found.toSorted((a, b) => a.order - b.order).slice(0, MOST_MANIFESTS)) {
    const inherited = await textAbove(folderOf(path), nameOf(path), snapshot)
    const manifest = await parsed(path, snapshot, (text) => ecosystem.read(text, nameOf(path), inherited))
    if (!manifest) continue
    const source = lockFor(path, ecosystem, snapshot)
    const readLock = ecosystem.locks[nameOf(source ?? '')]
    if (source && readLock && !locks.has(source)) locks.set(source, await parsed(source, snapshot, readLock))
    const pinned: ReadManifest['pinned'] = (dependency) => {
      const version =
        source && locks.get(source)?.(dependency, posix.relative(`/${folderOf(source)}`, `/${folderOf(path)}`))
      return source && version ? { version, source } : null
    }
    manifests.push({ ...manifest, path, near, pinned })
  }
  return manifests
}

async function textAbove(folder: string, name: string, snapshot: Snapshot): Promise<string> {
  // Only Maven lets a module use a value that its parent defines without declaring the dependency there.
  if (!folder || name !== 'pom.xml') return ''
  const parent = folderOf(folder)
  return ((await snapshot.read(inFolder(parent, name))) ?? '') + (await textAbove(parent, name, snapshot))
}

function lockFor(path: string, ecosystem: Ecosystem, snapshot: Snapshot): string | null {
  const folder = folderOf(path)
  const beside = Object.keys(ecosystem.locks).map((name) => (folder ? `${folder}/${name}` : name))
  return beside.find((lock) => snapshot.file(lock)) ?? (folder ? lockFor(folder, ecosystem, snapshot) : null)
}

async function parsed<Result>(
  path: string,
  snapshot: Snapshot,
  parse: (text: string) => Result,
): Promise<Result | null> {
  const text = await snapshot.read(path)
  try {
    return text === null ? null : parse(text.replace(/^\uFEFF/, ''))
  } catch {
    return null
  }
}
