import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'
import { lockPlan } from '@/lib/server/plans/change-plan'
import { removePlan } from '@/lib/server/plans/remove-plan'

export const deletePlan = workspaceOperation({
  name: 'deletePlan',
  role: 'admin',
  input: z.object({ planId: idSchema }),
  workspaceOf: byPlan,
  run: ({ caller, transaction }, { planId }) =>
    transaction(async (tx) => {
      await removePlan(tx, (await lockPlan(tx, planId)) ?? notFound(), caller)
      return null
    }),
})
