import { z } from 'zod'
import type { GatePolicy } from '@/lib/engine/gates/gate'
import { idSchema } from '@/lib/engine/limits'
import type { Command } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { notFound } from '@/lib/server/core/authorize'
import { bySlug, workspaceOperation, type Operation } from '@/lib/server/core/operation'
import { changePlan, inLineFor, lockPlan } from '@/lib/server/plans/change-plan'
import { rulesOf } from '@/lib/server/plans/rules-of'

/** What an endpoint asks of a plan, worked out from the plan as it stands under its lock. */
export type CommandsOf = (plan: Plan, policy: GatePolicy, approvers: Person[]) => Command[]

const input = z.object({ workspace: z.string(), key: idSchema, idempotencyKey: idSchema })

/** The commands land together or not at all. */
export function actOnPlan(commandsOf: CommandsOf): Operation<z.input<typeof input>, void> {
  return workspaceOperation({
    name: 'actOnPlan',
    role: 'member',
    input,
    workspaceOf: bySlug,
    async run({ db, caller, workspaceId, transaction }, { key, idempotencyKey }) {
      const { id } =
        (await db.plan.findUnique({ where: { workspaceId_key: { workspaceId, key } }, select: { id: true } })) ??
        notFound()
      await inLineFor(id, () =>
        transaction(async (tx) => {
          const locked = (await lockPlan(tx, id)) ?? notFound()
          const receipt = await tx.commandReceipt.createMany({
            data: { userId: caller.id, idempotencyKey, planId: id },
            skipDuplicates: true,
          })
          if (receipt.count === 0) return
          const { policy, approvers } = await rulesOf(tx, locked.repositoryId)
          await changePlan(tx, locked, commandsOf(locked.plan, policy, approvers), caller)
        }),
      )
    },
  })
}
