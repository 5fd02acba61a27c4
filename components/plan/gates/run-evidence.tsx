import type { ComponentProps, ReactNode } from 'react'
import { EvidencePanel } from '@/components/evidence/evidence-panel'

import { Skeleton } from '@/components/ui/loading'
import { ReadFailure } from '@/components/ui/read-failure'
import { useRead } from '@/lib/client/use-read'

/** Fetches and shows what one run found. */
export function RunEvidence({
  planId,
  runId,
  ...panel
}: { planId: string; runId: string } & Omit<ComponentProps<typeof EvidencePanel>, 'evidence'>): ReactNode {
  const { data, error, refetch } = useRead('evidence', { planId, runId }, { staleTime: 'static' })
  if (data) return <EvidencePanel evidence={data} {...panel} />
  if (!error) return <Skeleton label="Loading the evidence" rows={6} />
  return <ReadFailure error={error} onRetry={refetch} />
}
