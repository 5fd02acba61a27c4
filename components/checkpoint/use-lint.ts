import { useMemo, useSyncExternalStore } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useRead } from '@/lib/client/use-read'
import type { LintFinding } from '@/lib/engine/checkpoint/finding'
import { lintArtifact, runToLint } from '@/lib/engine/checkpoint/lint-artifact'
import { ARTIFACT_OF, type ArtifactKind } from '@/lib/engine/plan/phases'

/** The findings follow the text as it is typed. They are null until the gate's evidence is here. */
export function useLint(kind: ArtifactKind): {
  findings: LintFinding[] | null
  error: Error | null
  refetch: () => unknown
} {
  const { plan } = usePlan()
  const runId = runToLint(plan, kind)
  const { data, error, refetch } = useRead(
    'evidence',
    { planId: plan.id, runId: runId ?? '' },
    { staleTime: 'static', enabled: runId !== null },
  )
  const checked = runId === null ? null : data
  const findings = useMemo(
    () => (checked === undefined ? null : lintArtifact(plan, kind, checked)),
    [plan, kind, checked],
  )
  return { findings, error, refetch }
}

/** Kept outside React, because following a finding to another artifact mounts a new screen. */
let openAt: string | null = null
const listeners = new Set<() => void>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** The artifact that the lint would read, and whether its panel is open. It closes when the plan moves on. */
export function useOpenLint(): { kind: ArtifactKind; isOpen: boolean; toggle: () => void } {
  const { plan } = usePlan()
  const here = `${plan.id} ${plan.phase}`
  const isOpen = useSyncExternalStore(
    subscribe,
    () => openAt === here,
    () => false,
  )
  return {
    kind: plan.phase === 'complete' ? 'delivery' : ARTIFACT_OF[plan.phase],
    isOpen,
    toggle() {
      openAt = isOpen ? null : here
      for (const listener of listeners) listener()
    },
  }
}
