import { useState, type ReactNode } from 'react'
import { ThreadList } from '@/components/comments/thread-list'
import { Segmented } from '@/components/ui/segmented'
import type { GateId } from '@/lib/engine/gates/gate'
import { GateEvidence } from './gates/gate-evidence'
import { usePlan } from './plan-context'
import { PlanHistory } from './plan-history'
import { usePlace } from './use-place'

const TABS = [
  { value: 'evidence', label: 'Evidence' },
  { value: 'request', label: 'Request' },
  { value: 'comments', label: 'Comments' },
  { value: 'history', label: 'History' },
] as const

export function SidePanel({ gate }: { gate: GateId }): ReactNode {
  const { plan } = usePlan()
  const { isAsked, ref } = usePlace('request')
  const [chosen, setTab] = useState<(typeof TABS)[number]['value'] | null>(null)
  const tab = chosen ?? (isAsked ? 'request' : 'evidence')
  return (
    <aside
      aria-label="About this plan"
      className="shrink-0 space-y-4 border-t p-4 xl:w-105 xl:overflow-y-auto xl:border-t-0 xl:border-l"
    >
      <Segmented label="Side panel" value={tab} options={TABS} onChange={setTab} />
      {tab === 'evidence' && <GateEvidence gate={gate} />}
      {tab === 'comments' && <ThreadList />}
      {tab === 'history' && <PlanHistory />}
      {tab === 'request' && (
        <figure ref={ref} className="scroll-mt-16 space-y-1 rounded-md">
          <figcaption className="text-xs text-muted">As {plan.createdBy.name} wrote it</figcaption>
          <p className="wrap-anywhere whitespace-pre-wrap">{plan.request}</p>
        </figure>
      )}
    </aside>
  )
}
