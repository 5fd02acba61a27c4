import { createHash, randomUUID } from 'node:crypto'
import { z } from 'zod'
import { idSchema, requiredText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { roleAllows } from '@/lib/engine/roles'
import { SCOPE_RULES, SCOPES } from '@/lib/engine/tokens/scopes'
import { hashToken, newToken } from '@/lib/server/accounts/link-token'
import { recordChange } from '@/lib/server/accounts/record-change'
import { notFound } from '@/lib/server/core/authorize'
import { environment } from '@/lib/server/core/environment'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'

const NAME_CHARACTERS = 60
const DAY = 24 * 60 * 60 * 1000

/** The answer holds the only copy of the secret. Every token can read, since every write answers with what it changed. */
export const createToken = workspaceOperation({
  name: 'createToken',
  role: 'viewer',
  input: z.object({
    workspace: z.string(),
    idempotencyKey: idSchema.default(() => randomUUID()),
    name: requiredText('A token’s name', NAME_CHARACTERS).transform((name) => name.replace(/\s+/g, ' ').trim()),
    scopes: z.array(z.enum(SCOPES)),
    expiresInDays: z.int().min(1).max(3650).nullable().default(null),
  }),
  workspaceOf: bySlug,
  run({ caller, workspaceId, role, transaction }, { idempotencyKey, name, scopes: wanted, expiresInDays }) {
    const scopes = SCOPES.filter((scope) => scope === 'read' || wanted.includes(scope))
    const beyond = scopes.find((scope) => !roleAllows(role, SCOPE_RULES[scope].role))
    if (beyond) refuse('forbidden', `A token can do no more than you, and your role lacks the scope “${beyond}”.`)
    const secret = `gp_${newToken()}`
    const expiresAt = expiresInDays === null ? null : new Date(Date.now() + expiresInDays * DAY)
    return transaction(async (tx) => {
      const stored = { hash: hashToken(secret), ending: secret.slice(-4) }
      const id = createHash('sha256').update(`${caller.id} ${idempotencyKey}`).digest('hex').slice(0, 32)
      const { count } = await tx.apiToken.createMany({
        data: { id, workspaceId, userId: caller.id, name, scopes, expiresAt, ...stored },
        skipDuplicates: true,
      })
      if (count === 0)
        refuse('conflict', 'This token was already made, and is shown only once. Revoke it, and make a new one.')
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'token.created',
        summary: `made the token “${name}”`,
        details: { tokenId: id, scopes, expiresAt: expiresAt?.toISOString() ?? null },
      })
      return { id, secret }
    })
  },
})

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

/** Its owner may revoke a token, and so may any admin. */
export const revokeToken = workspaceOperation({
  name: 'revokeToken',
  role: 'viewer',
  input: z.object({ workspace: z.string(), tokenId: idSchema }),
  workspaceOf: bySlug,
  run: ({ caller, workspaceId, role, transaction }, { tokenId }) =>
    transaction(async (tx) => {
      const where = { id: tokenId, workspaceId, userId: roleAllows(role, 'admin') ? undefined : caller.id }
      const token = await tx.apiToken.findFirst({ where, include: { membership: { select: { user: true } } } })
      if (!token || (await tx.apiToken.deleteMany({ where })).count === 0) notFound()
      const whose = token.userId === caller.id ? 'the' : `${token.membership.user.name}’s`
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'token.revoked',
        summary: `revoked ${whose} token “${token.name}”`,
        details: { tokenId },
      })
    }),
})
