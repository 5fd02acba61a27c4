import { createHash, randomUUID } from 'node:crypto'
import { z } from 'zod'
import { idSchema, requiredText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { roleAllows } from '@/lib/engine/roles'
import { SCOPE_RULES, SCOPES } from '@/lib/engine/tokens/scopes'
import { hashToken, newToken } from '@/lib/server/accounts/link-token'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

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
