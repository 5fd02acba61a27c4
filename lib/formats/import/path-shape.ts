import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { nameOf } from '@/lib/text/paths'

const LONGEST_PATH = 300
const EXTENSIONS = new Set(
  `arb astro bat bicep c cc cfg cjs clj cmake conf cpp cs cshtml csproj css csv cts cxx dart ejs elm erb erl ex exs
  fs go gql gradle graphql groovy h haml hbs hcl heex hpp hs html ini ipynb j2 java jinja jl js json jsonc jsx kt
  kts less liquid lock lua md mdx mjs mm mod mts mustache nix njk php pl plist prisma properties proto ps1 pug py
  pyi rake razor rb resx rs rst rules sass scala scss sh slim sln sol sql svelte svg swift template tf tmpl toml
  ts tsx twig txt vb vue xaml xml yaml yml zig`.split(/\s+/),
)
const KNOWN_NAME = /^(?:(?:Docker|Make|Gem|Rake|Proc|Just)file|\.[a-z]{2,12}(?:ignore|rc)(?:\.\w+)?|\.env(?:\.\w+)*)$/
/** Products and calls that are spelled like files. */
const NOT_A_FILE =
  /^(?:(?:node|next|nuxt|nest|vue|react|express|three|d3|chart|auth|nextauth|alpine|ember|angular|p5|pdf|video|day|moment|solid|fuse|prism)\.js)$/i
const CALL = /^(?:res|req|response|request|this|self|ctx|console|process)\.\w+$/
const HOST = /^(?:localhost|[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|app|in|co|ai))\//
const PLACEHOLDER = /\.\.\.|XXX|YYYY|NNN|\[(?:timestamp|date|name|feature)\]|^path\/to\/|^_(?:test|spec)\./i

/**
 * The path that a word names, tidied, or null for a URL, a route, a glob, a package, a symbol or a placeholder. What is
 * `listed` as a file needs no extension, and may hold spaces.
 */
export function pathIn(word: string, standing: 'listed' | 'code' | 'prose'): string | null {
  if (word.length > LONGEST_PATH || /^[@$~-]/.test(word)) return null
  const { kind, path } = readClaimedPath(word.replace(/(?<=\.\w{1,6})(?:::?|#)[a-z_][\w.-]*(?:\(\))?$/i, ''))
  if (kind !== 'file' && kind !== 'folder') return null
  if (!/^[\p{L}\p{N}\p{M} _.@+$/()[\]-]+$/u.test(path) || HOST.test(path) || PLACEHOLDER.test(path)) return null

  const name = nameOf(path)
  const extension = /(?<=.)\.([a-z][a-z\d]{0,9})$/.exec(name)?.[1] ?? ''
  const isKnown = KNOWN_NAME.test(name) || (EXTENSIONS.has(extension) && (name !== path || !name.startsWith('.')))
  if (path.includes(' ') && !(standing === 'listed' && isKnown && /^[^ ]+\/[^/]+$/.test(path))) return null
  if (kind === 'folder') return /[a-z]/i.test(path) ? `${path}/` : null
  if (standing === 'prose' && NOT_A_FILE.test(name) && (name === path || /^[A-Z]/.test(name))) return null
  if (name === path) return isKnown && !CALL.test(name) ? path : null
  return isKnown || standing === 'listed' || (standing === 'code' && extension !== '') ? path : null
}
