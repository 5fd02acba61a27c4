import type { Person } from '@/lib/engine/plan/person'
import type { Role } from '@/lib/engine/roles'
import type { Transaction } from '@/lib/server/core/database/client'

export interface JoinedWorkspace {
  slug: string
  name: string
  role: Role
}

/** In the order in which the person joined them. */
export async function workspacesOf(db: Transaction, person: Person): Promise<JoinedWorkspace[]> {
  const memberships = await db.membership.findMany({
    where: { userId: person.id },
    orderBy: { createdAt: 'asc' },
    select: { role: true, workspace: { select: { slug: true, name: true } } },
  })
  return memberships.map(({ role, workspace }) => ({ ...workspace, role }))
}
