'use client'

import { keepPreviousData } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Skeleton } from '@/components/ui/loading'
import { PageHeader } from '@/components/ui/page-header'
import { ReadFailure } from '@/components/ui/read-failure'
import { Segmented } from '@/components/ui/segmented'
import { useRead } from '@/lib/client/use-read'
import { useTextQuery } from '@/lib/client/use-text-query'
import { periodIn } from '@/lib/engine/charts/period'
import { ApprovalChart } from './approval-chart'
import { MergedChart, OverrideChart } from './repository-charts'

const PERIODS = [
  { value: '30', label: 'Last 30 days' },
  { value: '90', label: 'Last 90 days' },
  { value: 'all', label: 'All time' },
] as const

export function Charts(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const hydrated = useHydrated()
  const [url, setQuery] = useTextQuery(['period'])
  const period = periodIn(url.period)
  const { data, error, refetch, isPlaceholderData } = useRead(
    'charts',
    { workspace, period },
    { placeholderData: keepPreviousData },
  )
  return (
    <>
      <PageHeader title="Charts">
        <Segmented
          label="Period"
          value={period}
          options={PERIODS}
          disabled={!hydrated}
          onChange={(chosen) => setQuery({ period: chosen })}
        />
      </PageHeader>
      <div aria-busy={isPlaceholderData} className="mx-auto w-full max-w-3xl space-y-4 p-4 aria-busy:opacity-60">
        {data ? (
          <>
            <ApprovalChart times={data.approvals} />
            <OverrideChart rows={data.overrides} />
            <MergedChart rows={data.merged} />
          </>
        ) : error ? (
          <ReadFailure error={error} onRetry={refetch} />
        ) : (
          <Skeleton label="Loading the charts" />
        )}
      </div>
    </>
  )
}
