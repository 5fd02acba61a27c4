import type { ComponentProps, ReactNode } from 'react'
import { EvidencePanel } from '@/components/evidence/evidence-panel'
import { Button } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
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
  return (
    <Notice
      tone="bad"
      actions={
        <Button size="sm" onClick={() => void refetch()}>
          Try again
        </Button>
      }
    >
      {error.message}
    </Notice>
  )
}
