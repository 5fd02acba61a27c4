import { usePlan } from '@/components/plan/plan-context'
import { useRead } from '@/lib/client/use-read'
import type { Unit } from '@/lib/engine/artifacts/design'
import type { Claim } from '@/lib/engine/gates/evidence'

/** What the latest check of the design refuted, and the unit still claims. */
export function useRefutedClaims(unit: Unit): Claim[] {
  const { plan } = usePlan()
  const [latest] = [plan.gates.develop, plan.gates.deliver]
    .flatMap(({ last }) => last ?? [])
    .sort((a, b) => b.finishedAt.localeCompare(a.finishedAt))
  const { data } = useRead(
    'evidence',
    { planId: plan.id, runId: latest?.runId ?? '' },
    { staleTime: 'static', enabled: Boolean(latest?.refutedClaims) },
  )
  return (data?.claims ?? []).filter(
    ({ status, unitId, path, intent }) =>
      status === 'refuted' &&
      unitId === unit.id &&
      unit.files.some((file) => file.path === path && file.intent === intent),
  )
}
