import { parseLocation } from '@/lib/repo/remote/parse-location'

/** What stands between a repository's page and the name of a branch. */
const BRANCH_PAGES: [host: RegExp, infix: string][] = [
  [/^github\.|\.ghe\.com$/, 'tree'],
  [/^gitlab\./, '-/tree'],
  [/^bitbucket\.org$/, 'branch'],
  [/^(?:codeberg\.org$|gitea\.|forgejo\.)/, 'src/branch'],
]

/** The branch's page, where the host's name tells what software it runs. */
export function branchUrl(typed: string, branch: string): string | null {
  const parsed = parseLocation(typed)
  if (parsed.kind === 'local') return null
  const infix = BRANCH_PAGES.find(([host]) => host.test(parsed.host))?.[1]
  if (infix === undefined) return null
  const repository = parsed.location.replace(/^(?:\w+:\/\/[^/]+\/|[^:]+:\/?)/, '').replace(/\.git$/, '')
  const origin = parsed.kind === 'https' ? new URL(parsed.location).origin : `https://${parsed.host}`
  return `${origin}/${repository}/${infix}/${branch}`
}
