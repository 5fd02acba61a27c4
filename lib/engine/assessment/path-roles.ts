import { nameOf } from '@/lib/text/paths'

/** The separately deployed part that holds the file, where the path names one. */
export function systemOf(path: string): string | null {
  const system =
    /^(?:(?:apps|services)\/[^/]+|frontend|backend|client|server|web|mobile|ios|android|infra|terraform|\.\.\/[^/]+)(?=\/)/
  return system.exec(path)?.[0] ?? null
}

/** A numbered migration, not the code of a migration tool. */
export function isMigration(path: string): boolean {
  return /(?:^|\/)(?:migrations?|migrate|alembic\/versions)\/(?:\d|V\d+_|Version\d|[0-9a-f]{12}_|[^/]+\.sql$)/i.test(
    path,
  )
}

export function isSchema(path: string): boolean {
  return /\.prisma$|(?:^|\/)(?:schema|structure)\.sql$|(?:^|\/)(?:db|database|drizzle)\/schema\.(?:[jt]s|rb)$/.test(
    path,
  )
}

/** Routes, controllers and interface definitions. */
export function isApi(path: string): boolean {
  return /(?:^|\/)(?:api|routes?|routers?|controllers?|endpoints?|resolvers?|urls|openapi|swagger)[./]|[_.-]controller\.|Controller\.|\.(?:proto|graphql)$/.test(
    path,
  )
}

/** What a package manager or a build reads: manifests and their lock files. */
export function isManifest(path: string): boolean {
  return /^(?:(?:package|package-lock|jsr|deno|composer|tsconfig[\w.-]*)\.jsonc?|pnpm-(?:lock|workspace)\.yaml|(?:Cargo|pyproject)\.toml|go\.(?:mod|sum)|requirements[\w-]*\.txt|setup\.cfg|Gemfile|Pipfile|pom\.xml|pubspec\.yaml|(?:build|settings)\.gradle(?:\.kts)?|.+\.(?:lock|gemspec|csproj))$/.test(
    nameOf(path),
  )
}

export function isTranslation(path: string): boolean {
  return /\.(?:pot?|xlf|xliff|arb|ftl|resx|strings)$|(?:^|\/)_?(?:locales?|i18n|l10n|translations?|langs?)\/(?:.*\.(?:json|ya?ml|toml|ini|properties|xml)|(?:.*\/)?[a-z]{2}(?:[_-][A-Za-z]{2,4})?\.(?:[jt]s|php))$|(?:^|\/)values[\w-]*\/strings\.xml$/.test(
    path,
  )
}
