import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { modeSchema } from '@/lib/engine/plan/fields'
import { PACES } from '@/lib/engine/plan/plan'
import { requestSchema, startPlan } from '@/lib/engine/plan/start-plan'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { highestPublishedNumber } from '@/lib/server/plans/highest-published-number'
import { nextPlanKey } from '@/lib/server/plans/next-plan-key'
import { circumstancesOf, rulesOf } from '@/lib/server/plans/rules-of'
import { storeDecision } from '@/lib/server/plans/store-decision'

export const createPlan = workspaceOperation({
  name: 'createPlan',
  role: 'member',
  input: z.object({
    repositoryId: idSchema,
    idempotencyKey: idSchema,
    request: requestSchema,
    mode: modeSchema.default('smart'),
    pace: z.enum(PACES).default('full'),
    survey: z.boolean().default(false),
  }),
  workspaceOf: byRepository,
  async run({ db, caller, workspaceId, transaction }, { repositoryId, idempotencyKey, request, mode, pace, survey }) {
    const day = new Date().toISOString().slice(0, 10)
    const published = await highestPublishedNumber(db, repositoryId, day)
    return transaction(async (tx) => {
      const receipt = { userId: caller.id, idempotencyKey }
      // There is no plan to lock yet, so a repeat of this request waits on its key instead.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${caller.id}), hashtext(${idempotencyKey}))`
      const earlier = await tx.commandReceipt.findUnique({
        where: { userId_idempotencyKey: receipt },
        select: { plan: { select: { id: true, key: true } } },
      })
      if (earlier) return earlier.plan
      const key = await nextPlanKey(tx, workspaceId, day, published)
      const circumstances = circumstancesOf(await rulesOf(tx, repositoryId), caller)
      const decision = startPlan(
        { key, request, mode, survey, pace: circumstances.allowSpeed ? pace : 'full' },
        circumstances,
      )
      await storeDecision(tx, { workspaceId, repositoryId }, decision, circumstances)
      await tx.commandReceipt.create({ data: { ...receipt, planId: decision.plan.id } })
      return { id: decision.plan.id, key }
    })
  },
})
