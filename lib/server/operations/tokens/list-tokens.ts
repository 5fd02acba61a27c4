import { z } from 'zod'
import { roleAllows } from '@/lib/engine/roles'
import { SCOPES } from '@/lib/engine/tokens/scopes'
import { environment } from '@/lib/server/environment'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

/** One's own tokens, or for an admin everyone's, with the address that they are used at. */
export const listTokens = workspaceOperation({
  name: 'listTokens',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, role }) {
    const rows = await db.apiToken.findMany({
      where: { workspaceId, userId: roleAllows(role, 'admin') ? undefined : caller.id },
      orderBy: { createdAt: 'desc' },
      include: { membership: { select: { user: { select: { name: true } } } } },
    })
    const tokens = rows.map(({ id, name, ending, scopes, userId, membership, expiresAt, lastUsedAt }) => ({
      id,
      name,
      ending,
      scopes: SCOPES.filter((scope) => scopes.includes(scope)),
      owner: membership.user.name,
      isMine: userId === caller.id,
      expiresAt: expiresAt?.toISOString() ?? null,
      isExpired: expiresAt !== null && expiresAt <= new Date(),
      lastUsedAt: lastUsedAt?.toISOString() ?? null,
    }))
    return { tokens, serverUrl: environment().publicUrl }
  },
})
