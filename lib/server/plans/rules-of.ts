import { randomUUID } from 'node:crypto'
import { gatePolicySchema } from '@/lib/engine/gates/gate'
import type { Person } from '@/lib/engine/plan/plan'
import type { Circumstances } from '@/lib/engine/plan/turn'
import type { Transaction } from '@/lib/server/database/client'

export type PlanRules = Pick<Circumstances, 'policy' | 'approverIds' | 'approvers' | 'allowSelfApproval' | 'allowSpeed'>

/** The rules that hold for the plans of a repository. */
export async function rulesOf(db: Transaction, repositoryId: string): Promise<PlanRules> {
  const { gatePolicy, allowSpeed, workspaceId } = await db.repository.findUniqueOrThrow({
    where: { id: repositoryId },
    select: { gatePolicy: true, allowSpeed: true, workspaceId: true },
  })
  const { allowSelfApproval, memberships } = await db.workspace.findUniqueOrThrow({
    where: { id: workspaceId },
    select: {
      allowSelfApproval: true,
      memberships: { where: { role: { not: 'viewer' } }, select: { user: { select: { id: true, name: true } } } },
    },
  })
  return {
    policy: gatePolicySchema.parse(gatePolicy),
    approverIds: memberships.map(({ user }) => user.id),
    approvers: memberships.map(({ user }) => user),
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
