import { randomUUID } from 'node:crypto'
import { gatePolicySchema } from '@/lib/engine/gates/gate'
import type { Person } from '@/lib/engine/plan/plan'
import type { Circumstances } from '@/lib/engine/plan/turn'
import type { Transaction } from '@/lib/server/database/client'

export type PlanRules = Pick<Circumstances, 'policy' | 'approverIds' | 'allowSelfApproval' | 'allowSpeed'>

/** The rules that hold for the plans of a repository. */
export async function rulesOf(db: Transaction, repositoryId: string): Promise<PlanRules> {
  const { gatePolicy, allowSpeed, workspaceId } = await db.repository.findUniqueOrThrow({
    where: { id: repositoryId },
    select: { gatePolicy: true, allowSpeed: true, workspaceId: true },
  })
  const { allowSelfApproval, memberships } = await db.workspace.findUniqueOrThrow({
    where: { id: workspaceId },
    select: { allowSelfApproval: true, memberships: { where: { role: { not: 'viewer' } }, select: { userId: true } } },
  })
  return {
    policy: gatePolicySchema.parse(gatePolicy),
    approverIds: memberships.map(({ userId }) => userId),
    allowSelfApproval,
    allowSpeed,
  }
}

export function circumstancesOf<Actor extends Person | null>(
  rules: PlanRules,
  actor: Actor,
): Circumstances & { actor: Actor } {
  return { ...rules, actor, now: new Date().toISOString(), newId: () => randomUUID() }
}
