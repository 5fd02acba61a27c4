import { createHmac } from 'node:crypto'
import { constantTimeEqual } from 'better-auth/crypto'
import type { Person } from '@/lib/engine/plan/plan'
import { database, type Database } from '@/lib/server/database/client'
import { authFor } from './auth'
import { readCookie } from './cookies'

/** The owner of a signed session that needs no renewal. Every request asks, and better-auth takes several times as long. */
async function ownerOfFreshSession(db: Database, cookieHeader: string): Promise<Person | undefined> {
  const { secret, sessionConfig } = await authFor(db).$context
  const [token = '', signature = ''] = (await readCookie(db, 'session_token', cookieHeader)).split('.')
  if (!constantTimeEqual(signature, createHmac('sha256', secret).update(token).digest('base64'))) return undefined
  const freshUntil = new Date(Date.now() + (sessionConfig.expiresIn - sessionConfig.updateAge) * 1_000)
  const [person] = await db.$queryRaw<Person[]>`
    SELECT u.id, u.name FROM "Session" s JOIN "User" u ON u.id = s."userId"
    WHERE s.token = ${token} AND s."expiresAt" > ${freshUntil}`
  return person
}

/** Who sent a request with these headers, or null if they are not signed in. */
export async function callerOf(headers: Headers, db: Database = database()): Promise<Person | null> {
  const person = await ownerOfFreshSession(db, headers.get('cookie') ?? '')
  if (person) return person
  const session = await authFor(db).api.getSession({ headers })
  return session && { id: session.user.id, name: session.user.name }
}
