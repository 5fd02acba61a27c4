import { useRouter } from 'next/navigation'
import { useEffect, type ReactNode } from 'react'
import { BAR } from '@/components/plan/bar-look'
import { NextAction } from '@/components/plan/next-action'
import { usePlan } from '@/components/plan/plan-context'
import type { PlanView } from '@/components/plan/views'
import { ButtonLink } from '@/components/ui/button'
import { paths } from '@/lib/client/paths'
import { ARTIFACT_NAMES, ARTIFACT_OF } from '@/lib/engine/plan/phases'

/** The interview and engineering mode show no later draft, so no later gate is passed from them. */
export function LeaveDiscover({ view }: { view: PlanView }): ReactNode {
  const { plan, workspace, unsaved } = usePlan()
  const router = useRouter()
  const address = paths.plan(workspace, plan.key)
  // A teammate's Continue must not take someone away from what they are reading.
  const isContinuing = unsaved.commands.some(({ type }) => type === 'advance')
  useEffect(() => {
    if (isContinuing) router.push(address)
  }, [isContinuing, router, address])

  if (plan.phase === 'discover') return <NextAction view={view} />
  const draft = plan.phase === 'complete' ? 'tasks' : ARTIFACT_NAMES[ARTIFACT_OF[plan.phase]]
  return (
    <section aria-label="Next step" className={BAR}>
      <p role="status" className="flex-1 text-muted">
        The plan has moved on to its {draft}.
      </p>
      <ButtonLink variant="primary" href={address}>
        Open the {draft}
      </ButtonLink>
    </section>
  )
}
