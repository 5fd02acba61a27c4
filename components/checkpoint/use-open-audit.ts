import { useSyncExternalStore } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { ARTIFACT_OF, type ArtifactKind } from '@/lib/engine/plan/plan'

/** Kept outside React, because following a finding to another artifact mounts a new screen. */
let openAt: string | null = null
const listeners = new Set<() => void>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** The artifact that an audit would read, and whether its panel is open. It closes when the plan moves on. */
export function useOpenAudit(): { kind: ArtifactKind; isOpen: boolean; toggle: () => void } {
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
