import { posix } from 'node:path'
import type { AttachPoint } from '@/lib/engine/gates/evidence'
import type { Snapshot } from '@/lib/repo/snapshot'

const KINDS: [AttachPoint['kind'], RegExp][] = [
  [
    'manifest',
    /(^|\/)(package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|requirements\.txt|Cargo\.toml|go\.mod|Gemfile|[^/]+\.(gemspec|csproj)|composer\.json|pom\.xml|build\.gradle(\.kts)?|mix\.exs|pubspec\.yaml|Package\.swift|CMakeLists\.txt|Makefile)$/,
  ],
  ['schema', /(^|\/)(schemas?|models?|migrations?|migrate|entities)(\/|\.\w+$)|\.(prisma|sql|graphql|proto)$/i],
  [
    'routes',
    /(^|\/)(routes?|routers?|routing|urls|controllers?|endpoints|handlers|commands|cmd|pages)(\/|\.\w+$)|[._-](routes?|router)\.\w+$|(^|\/)app\/(.+\/)?(page|layout)\.[jt]sx?$/i,
  ],
  // Where there are no routes, a program's entry point is where a feature is wired in.
  [
    'routes',
    /^([^/]+\/){0,3}(main|__main__|app|server|cli|program)\.(?!css$|html$)\w+$|^(src\/)?(index|lib)\.(?!css$|html$)\w+$/i,
  ],
  [
    'configuration',
    /(^|\/)(config|configuration|settings)(\/|\.\w+$)|\.config\.\w+$|(^|\/)(\.env\.(example|sample)|Dockerfile|(docker-)?compose\.ya?ml)$/i,
  ],
]

/** The kind of place that a path of this shape is, if it is one. */
export function attachKindOf(path: string): AttachPoint['kind'] | null {
  return KINDS.find(([, shape]) => shape.test(path))?.[0] ?? null
}

/** A real place that the design changes, or the folder of like files that it adds a route or migration to. */
export function attachPointOf(snapshot: Snapshot, path: string): AttachPoint | null {
  const kind = attachKindOf(path)
  if (kind === null) return null
  const file = snapshot.file(path)
  if (file) return file.group === 'test' || file.group === 'docs' ? null : { path, kind }
  if (kind !== 'routes' && kind !== 'schema') return null

  for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
    const inside = snapshot.files.filter((other) => other.path.startsWith(`${folder}/`))
    if (inside.length === 0) continue
    const sibling = inside.find((other) => other.group !== 'test' && attachKindOf(other.path) === kind)
    return sibling ? { path: sibling.path, kind } : null
  }
  return null
}
