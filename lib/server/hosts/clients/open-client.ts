import { HOST_NAMES, type HostKind } from '@/lib/engine/hosts/code-host'
import { GITEA_PERMISSIONS, giteaClient } from './gitea'
import { GITHUB_PERMISSIONS, githubClient } from './github'
import { GITLAB_PERMISSIONS, gitlabClient } from './gitlab'
import type { HostAccess, HostAddress, HostClient, Permissions } from './host-client'
import { HostError } from './host-error'
import { hostFetch } from './host-fetch'

const HOSTS: Record<HostKind, [(access: HostAccess) => HostClient, Permissions]> = {
  github: [githubClient, GITHUB_PERMISSIONS],
  gitlab: [gitlabClient, GITLAB_PERMISSIONS],
  gitea: [giteaClient, GITEA_PERMISSIONS],
}

/** Hosts answer "not found" for what a token may not see, so that too names the permission. */
function explained(thrown: unknown, permission: string | undefined): unknown {
  // Octokit wraps whatever its `fetch` throws.
  const error = thrown instanceof Error && thrown.name === 'HttpError' ? (thrown.cause ?? thrown) : thrown
  if (!(error instanceof HostError) || (error.problem !== 'permission' && error.problem !== 'missing')) return error
  return new HostError(error.problem, `${error.message} The token needs ${permission}.`)
}

/** `beforeEach` runs before every request, and can stop it by throwing. */
export function openClient(
  { kind, site, project }: HostAddress,
  token: string,
  beforeEach = (): Promise<void> => Promise.resolve(),
): HostClient {
  const [open, permissions] = HOSTS[kind]
  const client = open({ kind, site, project, token, fetch: hostFetch(HOST_NAMES[kind], beforeEach) })
  const calls = Object.entries(client) as [keyof HostClient, (...given: unknown[]) => Promise<unknown>][]
  const explaining = calls.map(([name, call]) => [
    name,
    (...given: unknown[]): Promise<unknown> =>
      call(...given).catch((error: unknown) => {
        throw explained(error, permissions[name])
      }),
  ])
  return Object.fromEntries(explaining) as HostClient
}
