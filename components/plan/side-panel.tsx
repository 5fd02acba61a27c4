import { History } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { ThreadList } from '@/components/comments/thread-list'
import { historyLink } from '@/components/history/history-link'
import { ButtonLink } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { Segmented } from '@/components/ui/segmented'
import { Time } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import type { GateId } from '@/lib/engine/gates/gate'
import { GateEvidence } from './gates/gate-evidence'
import { usePlan } from './plan-context'
import { usePlace } from './use-place'

function PlanHistory(): ReactNode {
  const { plan, workspace } = usePlan()
  const { data, error } = useRead('planHistory', { planId: plan.id })
  if (!data)
    return error ? <Notice tone="bad">{error.message}</Notice> : <Skeleton label="Loading the history" rows={6} />
  return (
    <div className="space-y-4">
      <ButtonLink size="sm" icon={History} href={historyLink(workspace, plan.key)}>
        Compare or restore versions
      </ButtonLink>
      <ol aria-label="History" className="space-y-2.5">
        {data.map(({ revision, at, actorName, summary }) => (
          <li key={revision} className="flex gap-3">
            <p className="min-w-0 flex-1 wrap-anywhere text-muted">
              <span className="font-medium text-ink">{actorName}</span> {summary}
            </p>
            <Time at={at} className="shrink-0 pt-px text-xs text-muted" />
          </li>
        ))}
      </ol>
      <Link className="text-accent underline" href={`${paths.audit(workspace)}?plan=${plan.key}`}>
        Open in the audit log
      </Link>
    </div>
  )
}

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
