import { createHmac, randomUUID } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/plan'
import { createAuth } from '@/lib/server/auth/auth'
import type { Database } from '@/lib/server/database/client'

/** Signs a person in without the cost of hashing a password. */
export async function sessionCookieFor(db: Database, settings: { secret: string; publicUrl: string }, person: Person) {
  const { name } = (await createAuth(db, settings).$context).authCookies.sessionToken
  const token = randomUUID()
  const expiresAt = new Date(Date.now() + 30 * 24 * 3600_000)
  await db.session.create({ data: { id: token, token, userId: person.id, expiresAt } })
  const value = encodeURIComponent(`${token}.${createHmac('sha256', settings.secret).update(token).digest('base64')}`)
  return { name, value }
}
