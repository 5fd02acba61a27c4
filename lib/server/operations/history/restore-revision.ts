import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { contentAt, revisionSchema } from '@/lib/server/history/content-at'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'

/** Needs no idempotency key: restoring what the plan already says changes nothing. */
export const restoreRevision = workspaceOperation({
  name: 'restoreRevision',
  role: 'member',
  input: z.object({ planId: idSchema, revision: revisionSchema }),
  workspaceOf: byPlan,
  run: ({ caller, transaction }, { planId, revision }) =>
    transaction(async (tx) => {
      const locked = (await lockPlan(tx, planId)) ?? notFound()
      const content = await contentAt(tx, locked.plan, revision)
      const plan = await changePlan(tx, locked, { type: 'restored', revision, content }, caller)
      return { revision: plan.revision }
    }),
})
