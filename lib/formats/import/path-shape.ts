import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { nameOf } from '@/lib/text/paths'

const LONGEST_PATH = 300
const EXTENSIONS = new Set(
  `arb astro bat bicep c cc cfg cjs clj cmake conf cpp cs cshtml csproj css csv cts cxx dart ejs elm erb erl ex exs
  fs go gql gradle graphql groovy h haml hbs hcl heex hpp hs html ini ipynb j2 java jinja jl js json jsonc jsx kt
  kts less liquid lock lua md mdc mdx mjs mm mod mts mustache nix njk php pl plist prisma properties proto ps1 pug py
  pyi rake razor rb resx rs rst rules sass scala scss sh slim sln sol sql svelte svg swift template tf tmpl toml
  ts tsx twig txt vb vue xaml xml yaml yml zig`.split(/\s+/),
)
const KNOWN_NAME = /^(?:(?:Docker|Make|Gem|Rake|Proc|Just)file|\.[a-z]{2,12}(?:ignore|rc)(?:\.\w+)?|\.env(?:\.\w+)*)$/
/** Products and calls that are spelled like files. */
const NOT_A_FILE =
  /^(?:(?:node|next|nuxt|nest|vue|react|express|three|d3|chart|auth|nextauth|alpine|babylon|ember|angular|p5|pdf|video|day|moment|solid|fuse|prism)\.js)$/i
const CALL = /^(?:res|req|response|request|[A-Z]\w*Response|Response|this|self|ctx|console|process)\.\w+$/
const HOST = /^(?:localhost|[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|app|in|co|ai))\//
const PLACEHOLDER =
  /\.\.\.|\bNEW[._]|XXX|YYYY|NNN|(?<![a-z])xxx|\[(?:timestamp|date|name|feature)\]|^path\/to\/|^_(?:test|spec)\./i

/** The start of an absolute path on any system, or of one that climbs out of the plan's own folder. */
const ROOT = /^(?:file:\/\/)?(?:\/?[a-z]:[\\/]|~?\/(?!\/))|^(?:\.\.\/)+/i
/** A tool's own files in someone's home folder. */
const IN_HOME = /^(?:~|\/(?:home|Users)\/[^/]+)\/\.(?!.*\/worktrees\/)/
/** A plan that lies outside its repository climbs to one of these, so its links are as good as absolute. */
const WORKING_COPIES = /^\/(?:Users|Documents|Desktop|Developer|Projects|workspace)\//

/**
 * The path that a word names, tidied, or null for a URL, a route, a glob, a package, a symbol or a placeholder. What is
 * `listed` as a file needs no extension, and may hold spaces. An absolute path keeps a leading slash, since only the
 * repository can tell where its top is.
 */
export function pathIn(word: string, standing: 'listed' | 'code' | 'prose'): string | null {
  const root = ROOT.exec(word)?.[0]
  if (root === undefined) return relativePathIn(word, standing)
  const path = relativePathIn(word.slice(root.length), 'prose')
  if (path === null || IN_HOME.test(word)) return null
  if (root.startsWith('..') && !WORKING_COPIES.test(`/${path}`)) return path
  // Routes are spelled alike.
  return path.endsWith('/') || path.split('/').length < (standing === 'prose' ? 3 : 2) ? null : `/${path}`
}

function relativePathIn(word: string, standing: 'listed' | 'code' | 'prose'): string | null {
  if (word.length > LONGEST_PATH || /^[@$~-]/.test(word)) return null
  const { kind, path } = readClaimedPath(word.replace(/(?<=\.\w{1,6})(?:::?|#)[a-z_][\w.-]*(?:\(\))?$/i, ''))
  if (kind !== 'file' && kind !== 'folder') return null
  if (!/^[\p{L}\p{N}\p{M} _.@+$/()[\]-]+$/u.test(path) || HOST.test(path) || PLACEHOLDER.test(path)) return null

  const name = nameOf(path)
  const extension = /(?<=.)\.([a-z][a-z\d]{0,9})$/.exec(name)?.[1] ?? ''
  const isKnown = KNOWN_NAME.test(name) || (EXTENSIONS.has(extension) && (name !== path || !name.startsWith('.')))
  if (path.includes(' ') && !(standing !== 'prose' && isKnown && /^[^ ]+\/[^/.]+\.\w+$/.test(path))) return null
  if (kind === 'folder') return /[a-z]/i.test(path) ? `${path}/` : null
  if (standing === 'prose' && NOT_A_FILE.test(name) && (name === path || /^[A-Z]/.test(name))) return null
  if (name === path) return isKnown && !CALL.test(name) ? path : null
  return isKnown || standing === 'listed' || (standing === 'code' && extension !== '') ? path : null
}

const LINK = /\[((?:[^[\]\n]|\[[^[\]\n]{0,60}\]){1,300})\]\(<?((?:[^()\s>]|\([^()\s]{0,60}\)){1,400})>?\)/g
const NOTE_INSIDE = /`([^`\s]{1,300}?)((?:(?::| [—–-]{1,2}| [→#]| ?->)? |—)[^`\n]{1,300})`/g
const OPENS_NOTE = /^(?:: |—| [—–#→(-]| lines? \d)/

function linkedPaths(label: string, target: string): string {
  const words = label.replace(/`|^\*+|\*+$/g, '')
  const address = target.replaceAll('%20', ' ')
  const [named, linked] = [pathIn(words, 'code'), pathIn(address, 'code')]
  if (linked === null) return named === null ? label : `\`${words}\``
  if (named === null) return `${label} (\`${address}\`)`
  if (named.endsWith(linked) || (linked.startsWith('/') && named.includes('/'))) return `\`${words}\``
  return linked.endsWith(named) ? `\`${address}\`` : `\`${words}\`, \`${address}\``
}

/** Puts a linked path in backticks, and moves a note out of them, so that each reads as any other path does. */
export function withPlainPaths(text: string): string {
  return text
    .replace(/`(\[[^`\n]{1,300}\]\([^`\s]{1,400}\))`/g, '$1')
    .replace(LINK, (_, label: string, target: string) => linkedPaths(label, target))
    .replace(/`[^`]*`/g, (span) =>
      span.replace(NOTE_INSIDE, (whole, path: string, note: string) => {
        if (!OPENS_NOTE.test(note) || !/[./]/.test(path) || pathIn(path, 'code') === null) return whole
        return `\`${path}\`${note.replace(/^ ?(?:→|->) (\S+)$/, ' → `$1`')}`
      }),
    )
}

/** The highest line that a path's own suffix, or the words around it, name. */
export function lastLineIn(word: string, after: string, before = ''): number | undefined {
  const lines =
    /(?::L?|#L| \(lines? )(\d[\d\-–,L]{0,40})(?::\d+|\))?$/.exec(word)?.[1] ??
    /^[*,]{0,3}:?(?: \(?(?:at |around |near )?~?(?:lines? ~?|L)|(?<=:))(\d{1,6}(?: ?[-–] ?L?\d{1,6})?)\b/i.exec(
      after,
    )?.[1] ??
    /\blines? (\d{1,6}(?: ?[-–] ?\d{1,6})?) (?:of|in) $/i.exec(before.slice(-40))?.[1]
  return lines === undefined ? undefined : Math.max(...(lines.match(/\d+/g) ?? []).map(Number))
}
