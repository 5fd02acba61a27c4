import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { recordAudit } from '@/lib/server/audit/record-audit'
import { announce } from '@/lib/server/live/announce'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'
import { lockPlan } from '@/lib/server/plans/change-plan'

export const deletePlan = workspaceOperation({
  name: 'deletePlan',
  role: 'admin',
  input: z.object({ planId: idSchema }),
  workspaceOf: byPlan,
  run: ({ caller, workspaceId, transaction }, { planId }) =>
    transaction(async (tx) => {
      const { plan } = (await lockPlan(tx, planId)) ?? notFound()
      await tx.plan.deleteMany({ where: { id: planId } })
      await recordAudit(tx, {
        workspaceId,
        actor: caller,
        type: 'plan.deleted',
        summary: `deleted the plan “${plan.title}”`,
        plan: { id: planId, key: plan.key, revision: plan.revision + 1 },
      })
      await announce(tx, { topic: 'plan', workspaceId, planKey: plan.key })
      return null
    }),
})
