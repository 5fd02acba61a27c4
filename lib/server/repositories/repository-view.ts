import { gatePolicySchema, type GatePolicy } from '@/lib/engine/gates/gate'
import type { IndexProgress } from '@/lib/repo/index/index-request'
import { EMPTY_ROOT } from '@/lib/repo/remote/empty-root'
import type { FetchProgress } from '@/lib/repo/remote/fetch-branches'
import type { CodeHost, Repository } from '@/lib/server/core/database/generated/client'
import { hostView, type HostView } from '@/lib/server/hosts/stored-host'

export type SyncProgress = FetchProgress | IndexProgress

/** What any member of the workspace may know of a repository. It can be planned against once it has a head. */
export interface RepositoryView extends Pick<
  Repository,
  | 'id'
  | 'name'
  | 'kind'
  | 'location'
  | 'branch'
  | 'status'
  | 'error'
  | 'headCommit'
  | 'fileCount'
  | 'rewrittenFrom'
  | 'allowSpeed'
> {
  progress: SyncProgress | null
  hostKeyChanged: boolean
  /** It has no commits, and its head is a stand-in. */
  isEmpty: boolean
  fetchedAt: string | null
  gatePolicy: GatePolicy
  hasPlans: boolean
  host: HostView | null
}

export function repositoryView(row: Repository & { host: CodeHost | null }, hasPlans: boolean): RepositoryView {
  return {
    id: row.id,
    name: row.name,
    kind: row.kind,
    location: row.location,
    branch: row.branch,
    status: row.status,
    progress: row.progress as SyncProgress | null,
    error: row.error,
    hostKeyChanged: row.problem === 'host-key',
    headCommit: row.headCommit,
    isEmpty: row.headCommit === EMPTY_ROOT,
    rewrittenFrom: row.rewrittenFrom,
    fetchedAt: row.fetchedAt?.toISOString() ?? null,
    fileCount: row.fileCount,
    gatePolicy: gatePolicySchema.parse(row.gatePolicy),
    allowSpeed: row.allowSpeed,
    hasPlans,
    host: row.host && hostView(row.host),
  }
}
