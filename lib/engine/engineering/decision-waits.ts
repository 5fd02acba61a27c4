import { countOf } from '@/lib/engine/assessment/wording'
import type { Wait, WaitRules } from '@/lib/engine/inbox/wait'
import type { Plan } from '@/lib/engine/plan/plan'

/** One item for the whole proposal, on those who work on the plan; on any member once none of them may decide. */
export function decisionWaits({ engineering, people }: Plan, { approverIds }: WaitRules): Wait[] {
  const open = engineering?.decisions.filter(({ verdict }) => !verdict).length ?? 0
  if (open === 0) return []
  const involved = people.map(({ id }) => id).filter((id) => approverIds.includes(id))
  return [
    {
      kind: 'decision',
      id: 'proposal',
      on: involved.length > 0 ? involved : { anyMemberBut: [] },
      by: null,
      summary: `put up ${countOf(open, 'engineering decision')} for approval`,
    },
  ]
}
