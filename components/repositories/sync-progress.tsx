import type { ReactNode } from 'react'
import { ProgressBar } from '@/components/ui/loading'
import { formatCount } from '@/lib/text/wording'
import type { Repository } from './repository'

const STEPS: Record<NonNullable<Repository['progress']>['step'], string> = {
  preparing: 'Packing objects',
  receiving: 'Receiving objects',
  resolving: 'Unpacking changes',
  files: 'Indexing files',
  history: 'Indexing history',
}

export function SyncProgress({ repository: { status, progress } }: { repository: Repository }): ReactNode {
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
