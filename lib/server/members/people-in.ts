import type { Person } from '@/lib/engine/plan/person'
import type { Transaction } from '@/lib/server/core/database/client'

/** Everyone in a workspace, viewers too. */
export function peopleIn(db: Transaction, workspace: { id: string } | { slug: string }): Promise<Person[]> {
  return db.user.findMany({
    where: { memberships: { some: { workspace } } },
    select: { id: true, name: true },
    orderBy: { name: 'asc' },
  })
}
