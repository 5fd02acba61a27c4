import { useMemo } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useRead } from '@/lib/client/use-read'
import { auditArtifact, runToAudit } from '@/lib/engine/checkpoint/audit-artifact'
import type { Finding } from '@/lib/engine/checkpoint/finding'
import type { ArtifactKind } from '@/lib/engine/plan/plan'

/** The findings follow the text as it is typed. They are null until the gate's evidence is here. */
export function useAudit(kind: ArtifactKind): {
  findings: Finding[] | null
  error: Error | null
  refetch: () => unknown
} {
  const { plan } = usePlan()
  const runId = runToAudit(plan, kind)
  const { data, error, refetch } = useRead(
    'evidence',
    { planId: plan.id, runId: runId ?? '' },
    { staleTime: 'static', enabled: runId !== null },
  )
  const checked = runId === null ? null : data
  const findings = useMemo(
    () => (checked === undefined ? null : auditArtifact(plan, kind, checked)),
    [plan, kind, checked],
  )
  return { findings, error, refetch }
}
