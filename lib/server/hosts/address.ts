import type { HostKind } from '@/lib/engine/hosts/code-host'
import { refuse } from '@/lib/engine/refusal'
import { parseLocation } from '@/lib/repo/remote/parse-location'
import { pageOf, type HostAddress } from './clients/host-client'

const KIND_OF_HOST: [RegExp, HostKind][] = [
  [/^github\.|\.ghe\.com$/, 'github'],
  [/^gitlab\./, 'gitlab'],
  [/^(?:codeberg\.org$|gitea\.|forgejo\.)/, 'gitea'],
]

/** The repository's page as its clone URL suggests it, and its software where the host's name tells. */
export function guessPage(location: string): { url: string; kind: HostKind | null } | null {
  const parsed = parseLocation(location)
  if (parsed.kind === 'local') return null
  const path = parsed.location.replace(/^(?:\w+:\/\/[^/]+\/|[^:]+:\/?)/, '').replace(/\.git$/, '')
  const origin = parsed.kind === 'https' ? new URL(parsed.location).origin : `https://${parsed.host}`
  return { url: `${origin}/${path}`, kind: KIND_OF_HOST.find(([host]) => host.test(parsed.host))?.[1] ?? null }
}

const BRANCH_PAGES: Record<HostKind, string> = { github: 'tree', gitlab: '-/tree', gitea: 'src/branch' }

export function branchUrl(location: string, host: HostAddress | null, branch: string): string | null {
  const page = host ? { url: pageOf(host), kind: host.kind } : guessPage(location)
  if (page?.kind) return `${page.url}/${BRANCH_PAGES[page.kind]}/${branch}`
  return page?.url.startsWith('https://bitbucket.org/') ? `${page.url}/branch/${branch}` : null
}

const SUBPAGE = /(?<=\/[^/]+\/[^/]+)\/(?:issues|pulls?|tree|blob|src|commits?)(?:\/.*)?$/
const GITLAB_SUBPAGE = /\/-\/.*/

/** What a typed page can mean, likeliest first. A site may stand under a path, and a GitLab project under groups. */
export function addressesOf(kind: HostKind, typed: string): HostAddress[] {
  const wrong = (message: string): never => refuse('invalid', message, { field: 'url' })
  const text = typed.includes('://') ? typed : `https://${typed}`
  const url = URL.canParse(text) ? new URL(text) : null
  if (url?.username || url?.password) wrong('Leave the name and the token out of the address.')
  const parts = (url?.pathname ?? '')
    .replace(kind === 'gitlab' ? GITLAB_SUBPAGE : SUBPAGE, '')
    .replace(/\.git\/?$/, '')
    .split('/')
    .filter(Boolean)
  if (!url || !/^https?:$/.test(url.protocol) || parts.length < 2 || !parts.every((part) => /^[\w.+-]+$/.test(part)))
    return wrong('That is not a repository’s page. Copy it from your browser, such as https://github.com/team/shop.')
  const cuts = kind === 'gitlab' ? [0, 1].filter((cut) => parts.length - cut >= 2) : [parts.length - 2]
  return cuts.map((cut) => ({
    kind,
    site: [url.origin, ...parts.slice(0, cut)].join('/'),
    project: parts.slice(cut).join('/'),
  }))
}

/** Only the path is compared, since ssh often has a host name of its own. A folder can be a clone of anything. */
export function isSameRepository(location: string, { project }: Pick<HostAddress, 'project'>): boolean {
  return guessPage(location)?.url.toLowerCase().endsWith(`/${project.toLowerCase()}`) ?? true
}

/** The number of the repository's own issue that a number or an address means. */
export function issueNumberIn(host: HostAddress, reference: string): number | null {
  const [text, page] = [reference.trim().toLowerCase(), pageOf(host).toLowerCase()]
  const own = text.startsWith(page) ? text.slice(page.length) : ''
  const [, number] =
    /^#?(\d{1,9})$/.exec(text) ?? /^(?:\/-)?\/(?:issues|work_items)\/(\d{1,9})(?:[/?#]|$)/.exec(own) ?? []
  return number === undefined ? null : Number(number)
}
