import { countOf } from '@/lib/engine/assessment/wording'
import { peopleOnPlan, type Wait, type WaitRules } from '@/lib/engine/inbox/wait'
import type { Plan } from '@/lib/engine/plan/plan'

/** One item for the whole proposal. */
export function decisionWaits(plan: Plan, rules: WaitRules): Wait[] {
  const open = plan.engineering?.decisions.filter(({ verdict }) => !verdict).length ?? 0
  if (open === 0) return []
  return [
    {
      kind: 'decision',
      id: 'proposal',
      on: peopleOnPlan(plan, rules),
      by: null,
      summary: `put up ${countOf(open, 'engineering decision')} for approval`,
    },
  ]
}
