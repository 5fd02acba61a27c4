import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { actionSchema, commandsFor } from '@/lib/server/api/plan-actions'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { changePlan, inLineFor, lockPlan } from '@/lib/server/plans/change-plan'
import { rulesOf } from '@/lib/server/plans/rules-of'

/** An action becomes commands under the plan's lock, and they land together or not at all. */
export const actOnPlan = workspaceOperation({
  name: 'actOnPlan',
  role: 'member',
  input: z.object({ workspace: z.string(), key: idSchema, idempotencyKey: idSchema, action: actionSchema }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, transaction }, { key, idempotencyKey, action }) {
    const { id } =
      (await db.plan.findUnique({ where: { workspaceId_key: { workspaceId, key } }, select: { id: true } })) ??
      notFound()
    await inLineFor(id, () =>
      transaction(async (tx) => {
        const locked = (await lockPlan(tx, id)) ?? notFound()
        const receipt = await tx.commandReceipt.createMany({
          data: { userId: caller.id, idempotencyKey, planId: locked.plan.id },
          skipDuplicates: true,
        })
        if (receipt.count === 0) return
        const { policy } = await rulesOf(tx, locked.repositoryId)
        await changePlan(tx, locked, commandsFor(locked.plan, policy, action), caller)
      }),
    )
  },
})
