import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { roleAllows, withArticle, type Role } from '@/lib/engine/roles'
import type { Transaction } from '@/lib/server/core/database/client'

export function notFound(): never {
  refuse('not_found', 'This does not exist, or you have no access to it. Check the link, or ask for an invitation.')
}

export async function authorize(
  db: Transaction,
  caller: Person,
  workspaceId: string | null,
  needed: Role,
): Promise<{ workspaceId: string; role: Role }> {
  if (workspaceId === null) notFound()
  const [membership] = await db.$queryRaw<{ role: Role }[]>`
    SELECT role::text FROM "Membership" WHERE "workspaceId" = ${workspaceId} AND "userId" = ${caller.id}`
  if (!membership) notFound()
  if (!roleAllows(membership.role, needed)) {
    refuse(
      'forbidden',
      `This takes ${withArticle(needed)}, and you are ${withArticle(membership.role)} here. Ask ${needed === 'owner' ? 'an owner' : 'an admin'} to do it or to change your role.`,
    )
  }
  return { workspaceId, role: membership.role }
}
