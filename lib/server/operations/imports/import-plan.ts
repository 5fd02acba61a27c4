import { z } from 'zod'
import type { AuditedImport } from '@/lib/engine/import/imported-plan'
import { startImportedPlan } from '@/lib/engine/import/start-imported-plan'
import { idSchema } from '@/lib/engine/limits'
import { refuse, type Result } from '@/lib/engine/refusal'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { highestPublishedNumber } from '@/lib/server/plans/highest-published-number'
import { nextPlanKey } from '@/lib/server/plans/next-plan-key'
import { circumstancesOf, rulesOf } from '@/lib/server/plans/rules-of'
import { storeDecision } from '@/lib/server/plans/store-decision'

/** Puts an audited plan on the board. Asking again gives the same plan. */
export const importPlan = workspaceOperation({
  name: 'importPlan',
  role: 'member',
  input: z.object({ workspace: z.string(), importId: idSchema }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, transaction }, { importId }) {
    const { repositoryId, name, result } =
      (await db.planImport.findFirst({ where: { id: importId, repository: { workspaceId } }, omit: { text: true } })) ??
      notFound()
    const audited =
      (result as unknown as Result<AuditedImport> | null) ??
      refuse('conflict', 'The plan is still being read. Try again in a moment.')
    if (!audited.ok) refuse('invalid', audited.refusal.message)
    const day = new Date().toISOString().slice(0, 10)
    const published = await highestPublishedNumber(db, repositoryId, day)

    return transaction(async (tx) => {
      const [row] = await tx.$queryRaw<
        { planId: string | null }[]
      >`SELECT "planId" FROM "PlanImport" WHERE id = ${importId} FOR UPDATE`
      const { planId } = row ?? notFound()
      const earlier = planId && (await tx.plan.findUnique({ where: { id: planId }, select: { id: true, key: true } }))
      if (earlier) return earlier
      const key = await nextPlanKey(tx, workspaceId, day, published)
      const circumstances = circumstancesOf(await rulesOf(tx, repositoryId), caller)
      const decision = startImportedPlan({ key, name, imported: audited.value }, circumstances)
      await storeDecision(tx, { workspaceId, repositoryId }, decision, circumstances)
      await tx.planImport.updateMany({ where: { id: importId }, data: { planId: decision.plan.id } })
      return { id: decision.plan.id, key }
    })
  },
})
