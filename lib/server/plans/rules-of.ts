import { randomUUID } from 'node:crypto'
import { gatePolicySchema } from '@/lib/engine/gates/gate'
import type { Person } from '@/lib/engine/plan/person'
import type { CommandContext } from '@/lib/engine/plan/turn'
import type { Transaction } from '@/lib/server/core/database/client'

export type PlanRules = Pick<
  CommandContext,
  'policy' | 'approverIds' | 'approvers' | 'adminIds' | 'allowSelfApproval' | 'allowSpeed'
>

type RulesRow = Pick<PlanRules, 'adminIds' | 'allowSelfApproval' | 'allowSpeed'> & {
  gatePolicy: unknown
  approvers: Person[]
}

/** The rules that hold for the plans of a repository. Every command needs them, so they take one query. */
export async function rulesOf(db: Transaction, repositoryId: string): Promise<PlanRules> {
  const [row] = await db.$queryRaw<RulesRow[]>`
    SELECT r."gatePolicy", r."allowSpeed", w."allowSelfApproval", (
      SELECT coalesce(json_agg(json_build_object('id', u.id, 'name', u.name) ORDER BY m."createdAt"), '[]')
      FROM "Membership" m JOIN "User" u ON u.id = m."userId"
      WHERE m."workspaceId" = w.id AND m.role <> 'viewer'
    ) AS approvers, (
      SELECT coalesce(json_agg("userId" ORDER BY "userId"), '[]') FROM "Membership"
      WHERE "workspaceId" = w.id AND role IN ('admin', 'owner')
    ) AS "adminIds"
    FROM "Repository" r JOIN "Workspace" w ON w.id = r."workspaceId" WHERE r.id = ${repositoryId}`
  if (!row) throw new Error(`There is no repository ${repositoryId}.`)
  const { gatePolicy, ...rules } = row
  return { ...rules, policy: gatePolicySchema.parse(gatePolicy), approverIds: rules.approvers.map(({ id }) => id) }
}

export function commandContextOf<Actor extends Person | null>(
  rules: PlanRules,
  actor: Actor,
): CommandContext & { actor: Actor } {
  const viaToken = actor?.tokenId !== undefined
  return { ...rules, actor, viaToken, now: new Date().toISOString(), newId: () => randomUUID() }
}
