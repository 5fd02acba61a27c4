import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { hasAccess, refuseUnconfirmed } from '@/lib/server/accounts/confirmation'
import { hashToken } from '@/lib/server/accounts/link-token'
import type { Database } from '@/lib/server/core/database/client'
import { tokenNotValid } from './token-rights'

export const REQUESTS_A_MINUTE = 600

export interface Bearer {
  caller: Person & { tokenId: string }
  /** The slug of the token's workspace. */
  workspace: string
  scopes: string[]
  /** The requests of this minute, this one included, and the seconds until the count starts again. */
  usage: { count: number; resetSeconds: number }
}

interface Row {
  id: string
  name: string
  scopes: string[]
  userId: string
  owner: string
  workspace: string
  count: number
  resetSeconds: number
  hasAccess: boolean
}

/** Finds a request's token and counts its use. One statement on the database's clock, so all instances share a count. */
export async function authenticate(db: Database, headers: Headers): Promise<Bearer> {
  const secret = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1]
  if (!secret) refuse('unauthenticated', 'Send a token as “Authorization: Bearer gp_…”. Make one in Settings → Tokens.')
  const [row] = await db.$queryRaw<Row[]>`
    UPDATE "ApiToken" AS token SET
      "lastUsedAt" = now(),
      "windowCount" = CASE WHEN "windowStart" > now() - interval '1 minute' THEN "windowCount" + 1 ELSE 1 END,
      "windowStart" = CASE WHEN "windowStart" > now() - interval '1 minute' THEN "windowStart" ELSE now() END
    FROM "User" AS person, "Workspace" AS workspace
    WHERE token.hash = ${hashToken(secret)} AND (token."expiresAt" IS NULL OR token."expiresAt" > now())
      AND person.id = token."userId" AND workspace.id = token."workspaceId"
    RETURNING token.id, token.name, token.scopes, token."userId", person.name AS owner, workspace.slug AS workspace,
      ${hasAccess()} AS "hasAccess",
      "windowCount" AS count, least(60, ceil(60 - extract(epoch FROM now() - "windowStart")))::int AS "resetSeconds"`
  if (!row) tokenNotValid()
  if (!row.hasAccess) refuseUnconfirmed('This token’s owner')
  const { id, name, scopes, userId, owner, workspace, count, resetSeconds } = row
  // With its owner's name, a token cannot pass for a person.
  const caller = { id: userId, name: `${name} (${owner}’s token)`, tokenId: id }
  return { caller, workspace, scopes, usage: { count, resetSeconds } }
}
