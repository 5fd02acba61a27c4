import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { asDesign } from '@/lib/formats/import/as-design'
import type { Transaction } from '@/lib/server/core/database/client'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { addImportedPlan, auditedImport, reviseImportedPlan } from './import-plan'

/** The open plan that this person last made from the very same text, for the same branch. */
async function planWithSameText(tx: Transaction, importId: string): Promise<string | undefined> {
  const [same] = await tx.$queryRaw<{ id: string }[]>`
    SELECT plan.id FROM "PlanImport" own
    JOIN "PlanImport" earlier USING ("repositoryId", "userId", text)
    JOIN "Plan" plan ON plan.id = earlier."planId" AND plan.status = 'open'
    WHERE own.id = ${importId} AND plan.state ->> 'targetBranch' IS NOT DISTINCT FROM own."targetBranch"
    ORDER BY earlier."createdAt" DESC LIMIT 1`
  return same?.id
}

/** Puts an agent's audited text on the board: as a new plan, or as a revision, which asks its reviewers again. */
export const submitPlan = workspaceOperation({
  name: 'submitPlan',
  role: 'member',
  input: z.object({ workspace: z.string(), importId: idSchema, planId: idSchema.optional(), idempotencyKey: idSchema }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, transaction }, { importId, planId: named, idempotencyKey }) {
    const read = await auditedImport(db, workspaceId, importId)
    const { text } = await db.planImport.findUniqueOrThrow({ where: { id: importId }, select: { text: true } })
    const audited = { ...read, imported: { ...read.imported, design: asDesign(text ?? '') } }
    return transaction(async (tx) => {
      // There may be no plan to lock yet, so one person's submissions take turns.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${caller.id}), hashtext('submitPlan'))`
      const receipt = { userId: caller.id, idempotencyKey }
      const earlier = await tx.commandReceipt.findUnique({
        where: { userId_idempotencyKey: receipt },
        select: { plan: { select: { id: true, key: true } } },
      })
      if (earlier) return earlier.plan
      const planId = named ?? (await planWithSameText(tx, importId))
      // Nobody watches the board for a pause, and the sign-off is what holds an agent's plan.
      const plan = planId
        ? await reviseImportedPlan(tx, audited, planId, caller)
        : await addImportedPlan(tx, audited, caller, 'autopilot')
      await tx.planImport.updateMany({ where: { id: importId }, data: { planId: plan.id } })
      await tx.commandReceipt.create({ data: { ...receipt, planId: plan.id } })
      return plan
    })
  },
})
