import { paths } from '@/lib/client/paths'
import { usePlan } from './plan-context'
import { VIEW_OF_PHASE, type PlanView } from './views'

/** The plan's own URL stands for its current phase, so that whoever looks at that phase moves on with it. */
export function useViewLink(): (view: PlanView) => string {
  const { plan, workspace } = usePlan()
  return (view) => paths.plan(workspace, plan.key, view === VIEW_OF_PHASE[plan.phase] ? undefined : view)
}
