import { z } from 'zod'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const listInvitations = workspaceOperation({
  name: 'listInvitations',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const invitations = await db.invitation.findMany({
      where: { workspaceId, expiresAt: { gt: new Date() } },
      orderBy: { createdAt: 'desc' },
      include: { invitedBy: { select: { name: true } } },
    })
    return invitations.map(({ id, role, email, note, invitedBy, expiresAt }) => ({
      id,
      role,
      invitee: email ?? `${note} (any address)`.trim(),
      invitedBy: invitedBy.name,
      expiresAt: expiresAt.toISOString(),
    }))
  },
})
