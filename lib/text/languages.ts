import { extensionOf } from './paths'

/** Languages of a family write their definitions and imports alike. These are the extensions that no row below has. */
const FAMILIES = {
  python: 'pyx pxd',
  script: 'vue svelte astro',
  go: '',
  rust: '',
  ruby: '',
  c: 'h m mm cu',
  java: 'groovy',
  php: '',
  style: 'css scss sass less styl',
  markup: 'html htm erb ejs hbs haml slim jinja j2 twig liquid njk heex eex cshtml razor tmpl xaml',
  other: `sh bash zsh fish ps1 lua pl pm r jl erl hrl hs ml mli fs clj cljs elm zig nim cr d v sol tcl f f90 pas
    vb coffee gd sql prisma graphql gql proto tf el lisp scm asm s glsl wgsl`,
}
export type LanguageFamily = keyof typeof FAMILIES

/** The languages that products are written in, each with its usual extension first, and its tree-sitter grammar. */
export const LANGUAGES: { name: string; extensions: string[]; family: LanguageFamily; grammar?: string }[] = [
  { name: 'TypeScript', extensions: ['ts', 'tsx', 'mts', 'cts'], family: 'script', grammar: 'typescript' },
  { name: 'JavaScript', extensions: ['js', 'jsx', 'mjs', 'cjs'], family: 'script', grammar: 'javascript' },
  { name: 'Python', extensions: ['py', 'pyi'], family: 'python', grammar: 'python' },
  { name: 'Go', extensions: ['go'], family: 'go', grammar: 'go' },
  { name: 'Rust', extensions: ['rs'], family: 'rust', grammar: 'rust' },
  { name: 'Ruby', extensions: ['rb', 'rake'], family: 'ruby', grammar: 'ruby' },
  { name: 'PHP', extensions: ['php'], family: 'php', grammar: 'php' },
  { name: 'Java', extensions: ['java'], family: 'java', grammar: 'java' },
  { name: 'Kotlin', extensions: ['kt'], family: 'java' },
  { name: 'Scala', extensions: ['scala'], family: 'java' },
  { name: 'C#', extensions: ['cs'], family: 'java', grammar: 'c-sharp' },
  { name: 'C++', extensions: ['cpp', 'cc', 'cxx', 'hpp', 'hh', 'hxx'], family: 'c', grammar: 'cpp' },
  { name: 'C', extensions: ['c'], family: 'c', grammar: 'cpp' },
  { name: 'Swift', extensions: ['swift'], family: 'java' },
  { name: 'Elixir', extensions: ['ex', 'exs'], family: 'other' },
  { name: 'Dart', extensions: ['dart'], family: 'java' },
]
const OTHER_GRAMMARS = new Map(Object.entries({ tsx: 'tsx', h: 'cpp', sh: 'bash', bash: 'bash' }))

const LANGUAGE_OF = new Map(LANGUAGES.flatMap((row) => row.extensions.map((each) => [each, row] as const)))
const FAMILY_OF = new Map(
  Object.entries(FAMILIES).flatMap(([family, list]) =>
    (list.match(/\S+/g) ?? []).map((each) => [each, family as LanguageFamily] as const),
  ),
)

export function languageNameOf(path: string): string | undefined {
  return LANGUAGE_OF.get(extensionOf(path))?.name
}

export function familyOf(path: string): LanguageFamily | undefined {
  const extension = extensionOf(path)
  return LANGUAGE_OF.get(extension)?.family ?? FAMILY_OF.get(extension)
}

export function grammarOf(path: string): string | undefined {
  const extension = extensionOf(path)
  return OTHER_GRAMMARS.get(extension) ?? LANGUAGE_OF.get(extension)?.grammar
}

export function isFamily(name: string): name is LanguageFamily {
  return name in FAMILIES
}
