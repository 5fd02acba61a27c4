import { readManifests } from '@/lib/drafting/research/stack/read-manifests'
import type { Citation } from '@/lib/engine/artifacts/citation'
import type { Snapshot } from '@/lib/repo/snapshot'
import { nameOf } from '@/lib/text/paths'
import { citeOffset } from './cite-match'

export interface DeclaredPackage {
  name: string
  /** Only needed to develop or test, so it says nothing about the running product. */
  devOnly: boolean
  citation: Citation
}

interface Syntax {
  files: RegExp
  /** Matches where a package is declared. `name` is already escaped. */
  declaration: (name: string) => string
  /** Matches the stretches whose declarations are for development. */
  development: RegExp
}

const SYNTAXES: Syntax[] = [
  {
    files: /^(?:package|composer)\.json$/,
    declaration: (name) => `"${name}"(?=\\s*:)(?<="(?:(?:dev|peer)?dependencies|require(?:-dev)?)"\\s*:\\s*\\{[^{}]*)`,
    development: /"(?:devDependencies|require-dev)"\s*:\s*\{[^}]*/g,
  },
  {
    files: /^Gemfile$|\.gemspec$/,
    declaration: (name) => `(?<=(?:gem|dependency)[ (]+["'])${name}(?=["'])`,
    development:
      /^[ \t]*group\b(?!.*:(?:production|default)).*:(?:development|test)\b[^]*?^[ \t]*end\b|^.*(?:groups?(?::| *=>)(?!.*:production).*:(?:development|test)|add_development_dependency).*/gm,
  },
  {
    files: /^pom\.xml$/,
    declaration: (name) => `<artifactId>\\s*${name.replace(/.*:/, '')}\\s*<`,
    development: /<dependency>(?:(?!<\/dependency>)[^])*<scope>\s*test\b/g,
  },
  {
    files: /^build\.gradle/,
    declaration: (name) => `(?<=["'])${name}(?=["':])`,
    development: /^[ \t]*(?:\w*[tT]est\w*|developmentOnly)\b.*/gm,
  },
  {
    files: /\.toml$|^Pipfile$|^setup\./,
    declaration: (name) => `(?<=^[ \\t]*|["'])(?<!^(?:name|description|keywords) *=.*)${name}(?![\\w-])`,
    development:
      /^\[[^\]\n]*(?:dev|test|lint|docs?\b|dependency-groups|optional-dependencies)[^\]\n]*\](?:\r?\n(?!\[).*)*/gm,
  },
  {
    files: /(?:)/,
    declaration: (name) =>
      `(?<![\\w./-])${name}(?![\\w./-])${name === 'Microsoft\\.AspNetCore' ? '|Microsoft\\.NET\\.Sdk\\.Web' : ''}`,
    development: /(?!)/g,
  },
]

const DEVELOPMENT_MANIFEST = /requirements.*(?:dev|test|lint|doc|ci|local).*\.txt$|Tests?\.\w\wproj$/i
const COMMENTED = /(?:^|\s)(?:#|\/\/)|<!--/

function declare(name: string, path: string, text: string, commit: string): DeclaredPackage | null {
  const syntax = SYNTAXES.find(({ files }) => files.test(nameOf(path)))
  if (!syntax) return null
  const stretches = [...text.matchAll(syntax.development)].map(({ index, 0: { length } }) => ({ index, length }))
  const declared = [...text.matchAll(new RegExp(syntax.declaration(name.replace(/[^\w:-]/g, '\\$&')), 'gim'))]
    .filter(({ index }) => !COMMENTED.test(text.slice(text.lastIndexOf('\n', index) + 1, index)))
    .map(({ index: at }) => ({
      at,
      devOnly:
        DEVELOPMENT_MANIFEST.test(path) || stretches.some(({ index, length }) => at >= index && at < index + length),
    }))
  const best = declared.find(({ devOnly }) => !devOnly) ?? declared[0]
  return best ? { name, devOnly: best.devOnly, citation: citeOffset(commit, path, text, best.at) } : null
}

/** The wanted packages among those that these paths declare, each at its line, from the root down. */
export async function declaredPackages(
  paths: string[],
  isWanted: (name: string) => boolean,
  snapshot: Snapshot,
): Promise<DeclaredPackage[]> {
  const declared: DeclaredPackage[] = []
  for (const { path, dependencies } of await readManifests(paths, [], snapshot)) {
    const text = (await snapshot.read(path)) ?? ''
    const names = new Set(dependencies.map(({ name }) => name).filter(isWanted))
    declared.push(...[...names].flatMap((name) => declare(name, path, text, snapshot.commit) ?? []))
  }
  return declared
}
