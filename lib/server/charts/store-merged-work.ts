import { mergedWorkOf } from '@/lib/engine/charts/merged-work'
import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'
import type { Transaction } from '@/lib/server/core/database/client'

/** Writes the plan's merged commits, unless nothing that they follow from has changed since `before`. */
export async function storeMergedWork(tx: Transaction, repositoryId: string, plan: Plan, before?: Plan): Promise<void> {
  if (plan.commits.length + (before?.commits.length ?? 0) === 0) return
  if (before && sameJson(before.commits, plan.commits) && sameJson(before.design, plan.design)) return
  const { branch } = await tx.repository.findUniqueOrThrow({ where: { id: repositoryId }, select: { branch: true } })
  await tx.mergedCommit.deleteMany({ where: { planId: plan.id } })
  await tx.mergedCommit.createMany({
    data: mergedWorkOf(plan, branch).map((work) => ({ ...work, planId: plan.id })),
    skipDuplicates: true,
  })
}
