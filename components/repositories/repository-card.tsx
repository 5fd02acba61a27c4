'use client'

import {
  Check,
  CircleAlert,
  FolderGit2,
  GitBranch,
  GitCommitHorizontal,
  Globe,
  RefreshCw,
  TriangleAlert,
  X,
} from 'lucide-react'
import type { ReactNode } from 'react'
import {
  cancelFetchAction,
  fetchRepositoryAction,
  trustHostKeyAction,
} from '@/app/w/[workspace]/settings/repositories/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { HostProblem } from '@/components/hosts/host-problem'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ProgressBar } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { roleAllows } from '@/lib/engine/roles'
import { countOf, formatCount } from '@/lib/text/wording'
import type { Repository } from './repository'

function RepositoryNotices({ repository }: { repository: Repository }): ReactNode {
  const { id: repositoryId, error, headCommit, hostKeyChanged, rewrittenFrom, branch } = repository
  const isAdmin = roleAllows(useWorkspace().role, 'admin')
  const trust = useAction(trustHostKeyAction)
  return (
    <>
      {error && (
        <Notice
          tone={headCommit ? 'warn' : 'bad'}
          title={headCommit && 'The last fetch failed'}
          actions={
            hostKeyChanged &&
            isAdmin && (
              <Button size="sm" busy={trust.isPending} onClick={() => trust.mutate({ repositoryId }, TOAST_ON_ERROR)}>
                Trust the new key
              </Button>
            )
          }
        >
          <p>{error}</p>
          {headCommit && <p className="text-muted">Meanwhile, plans are checked against the commit above.</p>}
        </Notice>
      )}
      {rewrittenFrom && (
        <Notice title={`${branch} was force-pushed`}>
          Its history no longer holds <code className="font-mono text-xs">{rewrittenFrom.slice(0, 7)}</code>. Groundplan
          has followed it; look at any open plan that is now marked “Code changed”.
        </Notice>
      )}
    </>
  )
}

const STEPS: Record<NonNullable<Repository['progress']>['step'], string> = {
  preparing: 'Packing objects',
  receiving: 'Receiving objects',
  resolving: 'Unpacking changes',
  files: 'Indexing files',
  history: 'Indexing history',
}

function SyncProgress({ repository: { status, progress } }: { repository: Repository }): ReactNode {
  const label = progress ? STEPS[progress.step] : status === 'queued' ? 'Waiting for its turn' : 'Connecting'
  const counted = progress && progress.total > 0 ? progress : null
  return (
    <div className="space-y-1.5">
      <p className="flex justify-between gap-2 text-xs text-muted">
        <span>{label}</span>
        {counted && (
          <span className="tabular-nums">
            {formatCount(counted.done)} of {formatCount(counted.total)}
          </span>
        )}
      </p>
      <ProgressBar label={label} share={counted && counted.done / counted.total} />
    </div>
  )
}

const UNDER_WAY = { queued: 'Queued', fetching: 'Fetching', indexing: 'Indexing' }

function StatusBadge({ repository: { status, error } }: { repository: Repository }): ReactNode {
  if (status === 'failed')
    return (
      <Badge tone="bad" icon={CircleAlert}>
        Not fetched
      </Badge>
    )
  if (status !== 'ready')
    return (
      <Badge tone="accent" icon={RefreshCw}>
        {UNDER_WAY[status]}
      </Badge>
    )
  return error ? (
    <Badge tone="warn" icon={TriangleAlert}>
      Behind
    </Badge>
  ) : (
    <Badge tone="good" icon={Check}>
      Ready
    </Badge>
  )
}

function Facts({
  repository: { branch, headCommit, isEmpty, fileCount, fetchedAt },
}: {
  repository: Repository
}): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs text-muted">
      <span className="flex min-w-0 items-center gap-1">
        <GitBranch role="img" aria-label="Branch" className="size-3.5 shrink-0" />
        <span className="truncate">{branch}</span>
      </span>
      {isEmpty && <span>No commits yet</span>}
      {headCommit && !isEmpty && (
        <span className="flex items-center gap-1 font-mono">
          <GitCommitHorizontal role="img" aria-label="Commit" className="size-3.5" />
          {headCommit.slice(0, 7)}
        </span>
      )}
      {fileCount !== null && !isEmpty && <span>{countOf(fileCount, 'file')}</span>}
      {fetchedAt && (
        <span>
          Fetched <Time at={fetchedAt} />
        </span>
      )}
    </p>
  )
}

export function RepositoryCard({ repository, actions }: { repository: Repository; actions?: ReactNode }): ReactNode {
  const { id: repositoryId, name, kind, location, status } = repository
  const mayFetch = roleAllows(useWorkspace().role, 'member')
  const isHydrated = useHydrated()
  const isUnderWay = status in UNDER_WAY
  const sync = useAction(isUnderWay ? cancelFetchAction : fetchRepositoryAction)
  const Icon = kind === 'local' ? FolderGit2 : Globe
  return (
    <article aria-label={name} className="space-y-3 rounded-lg border bg-raised p-4">
      <div className="flex flex-wrap items-start gap-3">
        <div className="min-w-0 flex-1 basis-56 space-y-1">
          <div className="flex items-center gap-2">
            <Icon aria-hidden className="size-4 shrink-0 text-muted" />
            <h3 className="truncate font-medium">{name}</h3>
            <span role="status" className="flex">
              <StatusBadge repository={repository} />
            </span>
          </div>
          <p className="font-mono text-xs wrap-anywhere text-muted">{location}</p>
        </div>
        <div className="flex gap-2">
          {mayFetch && (
            <Button
              size="sm"
              icon={isUnderWay ? X : RefreshCw}
              disabled={!isHydrated}
              busy={sync.isPending}
              onClick={() => sync.mutate({ repositoryId }, TOAST_ON_ERROR)}
            >
              {isUnderWay ? 'Cancel' : 'Fetch again'}
            </Button>
          )}
          {actions}
        </div>
      </div>
      <Facts repository={repository} />
      {isUnderWay ? <SyncProgress repository={repository} /> : <RepositoryNotices repository={repository} />}
      <HostProblem host={repository.host} />
    </article>
  )
}
