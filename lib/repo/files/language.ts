import { isSecretPath } from '@/lib/text/secrets'

/** Languages are grouped by how their definitions and imports are written. */
const CODE_EXTENSIONS = {
  python: 'py pyi pyx pxd',
  script: 'js jsx mjs cjs ts tsx mts cts vue svelte astro',
  go: 'go',
  rust: 'rs',
  ruby: 'rb rake',
  c: 'c h cc cpp cxx hh hpp hxx m mm cu',
  java: 'java cs kt scala groovy dart swift',
  php: 'php',
  style: 'css scss sass less styl',
  markup: 'html htm erb ejs hbs haml slim jinja j2 twig liquid njk heex eex cshtml razor tmpl xaml',
  other: `sh bash zsh fish ps1 lua pl pm r jl ex exs erl hrl hs ml mli fs clj cljs elm zig nim cr d v sol tcl f f90 pas
    vb coffee gd sql prisma graphql gql proto tf el lisp scm asm s glsl wgsl`,
} as const

export type CodeLanguage = keyof typeof CODE_EXTENSIONS

/** `opaque` files are never read. The manifests and `tsconfig` say where imports lead. */
export type Language = CodeLanguage | 'node-manifest' | 'go-manifest' | 'tsconfig' | 'text' | 'opaque'

const OPAQUE_EXTENSIONS = `png jpg jpeg gif webp avif ico icns bmp tif tiff psd svg eps pdf woff woff2 ttf otf eot afm
  mp3 mp4 wav ogg webm mov zip gz tgz bz2 xz 7z tar jar class so dll dylib exe o a wasm pyc mo bin npy npz pkl fits
  sqlite db map snap lock`

const languageByExtension = new Map<string, Language>(
  Object.entries({ ...CODE_EXTENSIONS, opaque: OPAQUE_EXTENSIONS }).flatMap(([language, extensions]) =>
    extensions.split(/\s+/).map((extension): [string, Language] => [extension, language as Language]),
  ),
)

const GENERATED_PATH =
  /(?:^|\/)(?:node_modules|__generated__|\.yarn)\/|^dist\/|(?:[.-]min\.(?:js|css)|\.pb\.(?:go|cc|h)|_pb2\.py|\.generated\.\w+|-lock\.(?:json|yaml)|npm-shrinkwrap\.json|go\.sum)$/

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** The empty string for a file at the top. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')))

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.')
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : ''
}

export function withoutExtension(path: string): string {
  const extension = extensionOf(path)
  return extension === '' ? path : path.slice(0, path.lastIndexOf('.'))
}

export const hasGeneratedName = (path: string): boolean => GENERATED_PATH.test(path)

export function languageOf(path: string): Language {
  if (hasGeneratedName(path) || isSecretPath(path)) return 'opaque'
  const name = nameOf(path)
  if (name === 'package.json') return 'node-manifest'
  if (/^[jt]sconfig(?:\.[\w.-]+)?\.json$/.test(name)) return 'tsconfig'
  if (name === 'go.mod') return 'go-manifest'
  return languageByExtension.get(extensionOf(path)) ?? 'text'
}

export const isCode = (language: Language): language is CodeLanguage => language in CODE_EXTENSIONS
