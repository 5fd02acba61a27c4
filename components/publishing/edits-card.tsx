import type { ReactNode } from 'react'
import { CardLayout } from '@/components/inbox/card-layout'
import { Skeleton } from '@/components/ui/loading'
import { ReadFailure } from '@/components/ui/read-failure'
import { IncomingEdits } from './incoming-edits'
import { usePublishing } from './use-publishing'

/** A plan's conflicts and proposals, as the inbox shows them. */
export function EditsCard(): ReactNode {
  const { data, error, refetch } = usePublishing().query
  return (
    <CardLayout>
      <div className="max-w-2xl">
        {error && <ReadFailure error={error} onRetry={refetch} />}
        {data ? <IncomingEdits /> : !error && <Skeleton label="Loading the edits" />}
      </div>
    </CardLayout>
  )
}
