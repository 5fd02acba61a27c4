import { z } from 'zod'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const listMembers = workspaceOperation({
  name: 'listMembers',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const memberships = await db.membership.findMany({
      where: { workspaceId },
      orderBy: [{ createdAt: 'asc' }, { userId: 'asc' }],
      include: { user: { select: { id: true, name: true, email: true } } },
    })
    return memberships.map(({ user, role }) => ({ ...user, role }))
  },
})
