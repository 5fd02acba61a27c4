import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { changeBetween } from '@/lib/engine/live/patch'
import { commandSchema } from '@/lib/engine/plan/decide'
import { notFound } from '@/lib/server/core/authorize'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { changePlan, inLineFor, lockPlan } from './change-plan'

/** Answers with what changed, which is small however large the plan is. */
export const commandPlan = workspaceOperation({
  name: 'commandPlan',
  role: 'member',
  input: z.object({ planId: idSchema, idempotencyKey: idSchema, command: commandSchema }),
  workspaceOf: byPlan,
  run: ({ caller, transaction }, { planId, idempotencyKey, command }) =>
    inLineFor(planId, () =>
      transaction(async (tx) => {
        const locked = (await lockPlan(tx, planId)) ?? notFound()
        const receipts = await tx.$executeRaw`
        INSERT INTO "CommandReceipt" ("userId", "idempotencyKey", "planId")
        VALUES (${caller.id}, ${idempotencyKey}, ${planId}) ON CONFLICT DO NOTHING`
        return changeBetween(locked.plan, receipts === 0 ? locked.plan : await changePlan(tx, locked, command, caller))
      }),
    ),
})
