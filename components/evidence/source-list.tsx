import { clsx } from 'clsx'
import { FolderGit2, Globe, History, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Section } from '@/components/ui/section'
import { formatMatchCount, SOURCE_NAMES, type SourceId, type SourceResult } from '@/lib/engine/gates/evidence'
import { ROWS } from './lists'
import { formatDuration } from './wording'

const ICONS: Record<SourceId, LucideIcon> = { repo: FolderGit2, history: History, web: Globe }

function Outcome({ status, matches, durationMs }: SourceResult): ReactNode {
  if (status === 'skipped') return <Badge>Skipped</Badge>
  if (status === 'failed') return <Badge tone="bad">Failed</Badge>
  return (
    <span className="text-xs whitespace-nowrap tabular-nums">
      {matches === 0 ? 'No matches' : `${formatMatchCount(matches)} ${matches === 1 ? 'match' : 'matches'}`}
      <span className="text-muted"> · {formatDuration(durationMs)}</span>
    </span>
  )
}

export function SourceList({ sources, compact }: { sources: SourceResult[]; compact: boolean }): ReactNode {
  return (
    <Section minor title="Sources">
      <ul className={ROWS}>
        {sources.map((result, index) => {
          const { source, status, query } = result
          const reason = result.reason === sources[index - 1]?.reason ? null : result.reason
          const Icon = ICONS[source]
          return (
            <li
              key={source}
              className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 px-3 py-2 @2xl:grid-cols-[7rem_minmax(0,1fr)_auto]"
            >
              <span className={clsx('flex items-center gap-2', status === 'skipped' && 'text-muted')}>
                <Icon aria-hidden className="size-3.5 text-muted" />
                {SOURCE_NAMES[source]}
              </span>
              <div className="order-last col-span-2 pl-5.5 text-xs text-muted @2xl:order-none @2xl:col-span-1 @2xl:pl-0">
                {reason && <p className={clsx('wrap-anywhere', status === 'failed' && 'text-ink')}>{reason}</p>}
                {query && !compact && (
                  <p className="truncate" title={query}>
                    “{query}”
                  </p>
                )}
              </div>
              <Outcome {...result} />
            </li>
          )
        })}
      </ul>
    </Section>
  )
}
