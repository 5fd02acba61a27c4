import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import { historyLink } from '@/components/history/history-link'
import { ButtonLink } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import { usePlan } from './plan-context'

export function PlanHistory(): ReactNode {
  const { plan, workspace } = usePlan()
  const { data, error } = useRead('planHistory', { planId: plan.id })
  if (!data)
    return error ? <Notice tone="bad">{error.message}</Notice> : <Skeleton label="Loading the history" rows={6} />
  return (
    <div className="space-y-4">
      <ButtonLink size="sm" icon={History} href={historyLink(workspace, plan.key)}>
        Compare or restore revisions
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
