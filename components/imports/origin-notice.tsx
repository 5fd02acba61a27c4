import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Notice } from '@/components/ui/notice'
import { FORMAT_NAMES } from '@/lib/engine/import/imported-plan'

/** Stands over the artifacts of an imported plan, where an edit does less than it would in another. */
export function OriginNotice(): ReactNode {
  const { origin } = usePlan().plan
  if (!origin) return null
  return (
    <Notice title={`Imported from ${origin.name ?? 'pasted text'} (${FORMAT_NAMES[origin.format]})`}>
      It keeps its own tasks, so editing a unit changes what the gate checks but makes no new task.
    </Notice>
  )
}
