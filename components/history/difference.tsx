import type { UseQueryResult } from '@tanstack/react-query'
import { clsx } from 'clsx'
import { useMemo, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Skeleton } from '@/components/ui/loading'
import { ReadFailure } from '@/components/ui/read-failure'
import { useRead } from '@/lib/client/use-read'
import { countOf } from '@/lib/text/wording'
import type { ChapterChange } from '@/lib/engine/history/difference'
import type { Refused } from '@/lib/engine/refusal'
import { diffRows, type Suggestion } from './diff-rows'
import type { Range } from './history-link'

const SIGNS = { same: '', added: '+', removed: '−', edited: '~' }

function Words({ text, change }: Suggestion): ReactNode {
  if (change === 'added') return <ins className="rounded-sm bg-good-soft text-good no-underline">{text}</ins>
  if (change === 'removed') return <del className="rounded-sm bg-bad-soft text-bad">{text}</del>
  return text
}

export function MarkedDifference({ before, after }: { before: string; after: string }): ReactNode {
  const rows = useMemo(() => diffRows(before, after), [before, after])
  return rows.map((row, index) =>
    row.change === 'folded' ? (
      <p key={index} className="pl-4 text-xs text-muted">
        {countOf(row.count, 'line')} unchanged
      </p>
    ) : (
      <p key={index} className={clsx('flex', row.change === 'same' && 'text-muted')}>
        <span aria-hidden className="w-4 shrink-0 text-muted select-none">
          {SIGNS[row.change]}
        </span>
        <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">
          {row.pieces.map((piece, position) => (
            <Words key={position} {...piece} />
          ))}
        </span>
      </p>
    ),
  )
}

function SectionChange({ name, before, after }: ChapterChange['sections'][number]): ReactNode {
  return (
    <div className="gap-2 px-3 py-2 @lg:flex">
      <dt className="w-32 shrink-0 pt-px text-xs font-medium text-muted">{name}</dt>
      <dd className="min-w-0 flex-1 space-y-0.5">
        <MarkedDifference before={before} after={after} />
      </dd>
    </div>
  )
}

export function Changes({
  read,
  whenSame,
}: {
  read: UseQueryResult<ChapterChange[], Refused>
  whenSame: string
}): ReactNode {
  const { data, error, refetch } = read
  if (error && !data) {
    const isFinal = error.refusal.code === 'not_found' || error.refusal.code === 'invalid'
    return <ReadFailure error={error} onRetry={isFinal ? undefined : refetch} />
  }
  if (!data) return <Skeleton label="Loading the difference" rows={4} />
  if (data.length === 0) return <p className="rounded-lg border px-3 py-6 text-center text-muted">{whenSame}</p>
  return (
    <div className="@container space-y-3">
      {data.map(({ id, title, change, sections }) => (
        <div key={id} role="group" aria-label={title} className="overflow-hidden rounded-lg border">
          <p className="flex items-center gap-2 bg-sunken px-3 py-1.5 font-medium wrap-anywhere">
            {title}
            {change !== 'changed' && <Badge tone={change === 'added' ? 'good' : 'bad'}>{change}</Badge>}
          </p>
          <dl className="divide-y border-t">
            {sections.map((section) => (
              <SectionChange key={section.name} {...section} />
            ))}
          </dl>
        </div>
      ))}
    </div>
  )
}

export function Difference({ from, to }: Range): ReactNode {
  const { plan } = usePlan()
  const read = useRead('difference', { planId: plan.id, from, to }, to === undefined ? {} : { staleTime: 'static' })
  const whenSame = to === undefined ? 'Nothing has changed since that version.' : 'The two versions say the same.'
  return <Changes read={read} whenSame={whenSame} />
}
