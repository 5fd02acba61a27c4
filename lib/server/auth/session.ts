import { createHmac, randomUUID } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/plan'
import { newToken } from '@/lib/server/accounts/link-token'
import { database, type Database, type Transaction } from '@/lib/server/database/client'
import { environment } from '@/lib/server/environment'
import { isSameSecret } from '@/lib/server/security/same-secret'
import { makeCookie, readCookie, type Cookie, type Installation } from './cookies'

const DAY = 24 * 60 * 60 * 1000
const IDLE_MS = 30 * DAY

/** The database holds only the token, so a copy of it signs nobody in. */
function signed(token: string, secret: string): string {
  return `${token}.${createHmac('sha256', secret).update(token).digest('base64')}`
}

/** The token of the session that a request carries, if its signature is right. */
export function sessionTokenIn(cookieHeader: string): string | undefined {
  const value = readCookie('session_token', cookieHeader)
  const [token = ''] = value.split('.')
  return isSameSecret(value, signed(token, environment().secret)) ? token : undefined
}

/** For someone who has proved who they are. */
export async function startSession(
  db: Transaction,
  userId: string,
  installation: Installation = environment(),
): Promise<Cookie> {
  const token = newToken()
  await db.session.create({ data: { id: randomUUID(), token, userId, expiresAt: new Date(Date.now() + IDLE_MS) } })
  return makeCookie('session_token', signed(token, installation.secret), { installation })
}

/** Who sent a request with these headers, or null if they are not signed in. Use extends a session, once a day. */
export async function callerOf(headers: Headers, db: Database = database()): Promise<Person | null> {
  const token = sessionTokenIn(headers.get('cookie') ?? '')
  if (!token) return null
  const [session] = await db.$queryRaw<(Person & { expiresAt: Date })[]>`
    SELECT u.id, u.name, s."expiresAt" FROM "Session" s JOIN "User" u ON u.id = s."userId"
    WHERE s.token = ${token} AND s."expiresAt" > ${new Date()}`
  if (!session) return null
  if (session.expiresAt.getTime() < Date.now() + IDLE_MS - DAY) {
    await db.session.updateMany({ where: { token }, data: { expiresAt: new Date(Date.now() + IDLE_MS) } })
  }
  return { id: session.id, name: session.name }
}

/** Ends the session that a request carries, and gives the cookie that clears it from the browser. */
export async function endSession(db: Database, cookieHeader: string): Promise<Cookie> {
  const token = sessionTokenIn(cookieHeader)
  if (token) await db.session.deleteMany({ where: { token } })
  return makeCookie('session_token', '', { maxAge: 0 })
}
