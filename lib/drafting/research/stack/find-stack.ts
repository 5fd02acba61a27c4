import { isAside, mainLanguage } from '@/lib/drafting/paths'
import type { StackItem } from '@/lib/engine/artifacts/research'
import { LIMITS } from '@/lib/engine/limits'
import type { Snapshot } from '@/lib/repo/snapshot'
import { languageNameOf } from '@/lib/text/languages'
import { isCommonWord } from '@/lib/text/words'
import { knownPackage } from './known-packages'
import { dependenciesIn, type Dependency } from './manifest'
import { readManifests, type ReadManifest } from './read-manifests'

const DEPLOYMENTS: [string, RegExp, string][] = [
  ['Helm', /(?:^|\/)Chart\.yaml$/, 'Deploys to Kubernetes with Helm'],
  ['Kubernetes', /^(?:deploy\/)?(?:k8s|kubernetes)\/.*\.ya?ml$/, 'Deploys to Kubernetes'],
  ['Terraform', /(?:^|\/)main\.tf$/, 'Infrastructure is declared in Terraform'],
  ['Docker', /^(?:docker\/)?Dockerfile$/i, 'Ships as a Docker image'],
  ['Vercel', /^vercel\.json$/, 'Deploys to Vercel'],
  ['Netlify', /^netlify\.toml$/, 'Deploys to Netlify'],
  ['Fly.io', /^fly\.toml$/, 'Deploys to Fly.io'],
  ['Cloudflare Workers', /^wrangler\.(?:toml|jsonc?)$/, 'Runs on Cloudflare Workers'],
]
const SERVERS: Record<string, string> = {
  postgres: 'PostgreSQL',
  mysql: 'MySQL',
  mariadb: 'MariaDB',
  redis: 'Redis',
  mongo: 'MongoDB',
}

async function findDeployment(
  paths: string[],
  snapshot: Snapshot,
): Promise<{ stack: StackItem[]; constraints: string[] }> {
  const stack: StackItem[] = []
  const constraints: string[] = []
  const compose = paths.find((path) => /^(?:docker-)?compose\.ya?ml$/.test(path))
  if (compose) {
    const images = dependenciesIn((await snapshot.read(compose)) ?? '', /image: *["']?(\w+)(?::(\d[\d.]*))?/g)
    for (const [image, name] of Object.entries(SERVERS)) {
      const found = images.find((each) => each.name === image)
      if (found) stack.push({ name, version: found.version, kind: 'data', source: compose })
    }
  }
  for (const [name, pattern, constraint] of DEPLOYMENTS) {
    const source = paths.find((path) => pattern.test(path))
    if (!source) continue
    stack.push({ name, version: null, kind: 'tooling', source })
    constraints.push(`${constraint} (${source})`)
  }
  return { stack, constraints }
}

const MOST_ITEMS = 16
const MOST_LIBRARIES = 4
const MOST_CONSTRAINTS = 8

/** What the work will be done with. `nearPaths` are the files that the request seems to be about. */
export async function findStack(
  prose: string,
  nearPaths: string[],
  snapshot: Snapshot,
): Promise<{ stack: StackItem[]; constraints: string[] }> {
  const paths = snapshot.files
    .map(({ path }) => path)
    .filter((path) => !isAside(path) || nearPaths.some((near) => near.startsWith(path.replace(/[^/]+$/, ''))))
  const manifests = await readManifests(paths, nearPaths, snapshot)
  const near = manifests.some((each) => each.near) ? manifests.filter((each) => each.near) : manifests
  const far = manifests.filter((each) => !near.includes(each))
  const deployment = await findDeployment(paths, snapshot)

  const sources = await Promise.all(nearPaths.map((path) => snapshot.read(path)))
  const imports = sources
    .flatMap(
      (text) =>
        text?.match(
          /(?<=(?:from |import |require[ (])['"]|^\t")[^'"\s]+|(?<=^(?:import|from|use|using) )\w+(?=[.:;]| import|$)/gm,
        ) ?? [],
    )
    .join('\n')
  const libraries = (among: ReadManifest[], text: string): StackItem[] =>
    among.flatMap((manifest) =>
      manifest.dependencies.filter(({ name }) => mentions(text, name)).map((each) => itemOf(each, manifest)),
    )
  const language = nearPaths.flatMap((path) => languageNameOf(path) ?? [])[0] ?? mainLanguage(snapshot)
  const platforms = near.flatMap(platformsOf)

  const stack = distinct([
    ...platforms.filter(({ name }) => name === language),
    ...(language ? [{ name: language, version: null, kind: 'language' as const, source: nearPaths[0] ?? null }] : []),
    ...platforms.filter(({ name }) => name !== 'JavaScript' || language !== 'TypeScript'),
    ...libraries(manifests, prose).slice(0, MOST_LIBRARIES),
    ...knownIn(near),
    ...distinct(
      libraries(near, imports).filter(({ kind, name }) => kind === 'library' && !name.startsWith('@types/')),
    ).slice(0, MOST_LIBRARIES),
    ...deployment.stack,
    ...far.flatMap(platformsOf).filter(({ name }) => name !== 'JavaScript' || language !== 'TypeScript'),
    ...knownIn(far).filter(({ kind }) => kind === 'framework' || kind === 'data'),
  ])
  const constraints = new Map<string, string>()
  for (const { path, constraints: sentences } of near) {
    for (const sentence of sentences) if (!constraints.has(sentence)) constraints.set(sentence, `${sentence} (${path})`)
  }
  return {
    stack: stack.slice(0, MOST_ITEMS),
    constraints: [...constraints.values(), ...deployment.constraints]
      .filter(({ length }) => length <= LIMITS.lineCharacters)
      .slice(0, MOST_CONSTRAINTS),
  }
}

function platformsOf(manifest: ReadManifest): StackItem[] {
  return manifest.platforms.map(({ name, version }) => {
    const pin = name === 'TypeScript' ? manifest.pinned({ name: 'typescript', version }) : null
    return { name, kind: 'language', ...(pin ?? { version, source: manifest.path }) }
  })
}

function knownIn(manifests: ReadManifest[]): StackItem[] {
  return manifests
    .flatMap((manifest) =>
      manifest.dependencies.flatMap((dependency) => {
        const known = knownPackage(dependency.name)
        return known ? { rank: known.rank, item: itemOf(dependency, manifest) } : []
      }),
    )
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}

function itemOf(dependency: Dependency, manifest: ReadManifest): StackItem {
  const known = knownPackage(dependency.name)
  const version = /\d/.test(dependency.version ?? '') ? dependency.version : null
  return {
    name: known?.name ?? dependency.name,
    kind: known?.kind ?? 'library',
    ...(manifest.pinned(dependency) ?? { version, source: manifest.path }),
  }
}

function mentions(text: string, packageName: string): boolean {
  if (packageName.length < 3 || isCommonWord(packageName)) return false
  const name = packageName.replace(/[^\w-]/g, '\\$&').replace(/[-_]/g, '[-_]')
  return new RegExp(`(?<![\\w/.@-])${name}(?![\\w-])`, 'i').test(text)
}

/** The first of each name, with the version of a later one if it has none. */
function distinct(items: StackItem[]): StackItem[] {
  const byName = new Map<string, StackItem>()
  for (const item of items) {
    const earlier = byName.get(item.name)
    const fits = Math.max(item.name.length, item.version?.length ?? 0) <= LIMITS.titleCharacters
    if (fits && (!earlier || (earlier.version === null && item.version !== null))) byName.set(item.name, item)
  }
  return [...byName.values()]
}
