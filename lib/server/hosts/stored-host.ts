import { HOST_NAMES, type HostKind, type Posting, type Visibility } from '@/lib/engine/hosts/code-host'
import type { Transaction } from '@/lib/server/core/database/client'
import type { CodeHost } from '@/lib/server/core/database/generated/client'
import { seal, unseal } from '@/lib/server/core/seal'
import { pageOf } from './clients/host-client'
import { HostError } from './clients/host-error'

export interface StoredHost extends CodeHost {
  kind: HostKind
  posting: Posting
  visibility: Visibility
}

export async function loadHost(db: Transaction, repositoryId: string): Promise<StoredHost | null> {
  return (await db.codeHost.findUnique({ where: { repositoryId } })) as StoredHost | null
}

/** A token opens only for the site that it was given for. */
export function tokenPurpose({ site }: { site: string }): string {
  return `code-host:${site}`
}

export function sealToken(token: string, site: string): string {
  return seal(token, tokenPurpose({ site }))
}

export function tokenOf(host: StoredHost): string {
  const token = unseal(host.sealedToken, tokenPurpose(host))
  if (token !== null) return token
  throw new HostError(
    'token',
    'The saved token cannot be decrypted, because GROUNDPLAN_SECRET has changed. Give it again.',
  )
}

/** What any member may know of a repository's code host. */
export interface HostView extends Pick<StoredHost, 'kind' | 'posting' | 'visibility' | 'problem'> {
  name: string
  url: string
  /** When a rate limit ends. */
  pausedUntil: string | null
}

export function hostView(row: CodeHost): HostView {
  const { kind, posting, visibility, problem, pausedUntil } = row as StoredHost
  const place = { name: HOST_NAMES[kind], url: pageOf(row) }
  return { kind, posting, visibility, problem, pausedUntil: pausedUntil?.toISOString() ?? null, ...place }
}
