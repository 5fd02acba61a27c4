import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { notFound } from '@/lib/server/core/authorize'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { lockPlan } from './change-plan'
import { removePlan } from './remove-plan'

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
