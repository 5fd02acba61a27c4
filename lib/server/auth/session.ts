import { createHmac, randomUUID } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/person'
import { hasAccess } from '@/lib/server/accounts/confirmation'
import { hashToken, newToken } from '@/lib/server/accounts/link-token'
import { database, type Database, type Transaction } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { isSameSecret } from '@/lib/server/core/same-secret'
import { makeCookie, readCookie, type Cookie, type Installation } from './cookies'

const DAY = 24 * 60 * 60 * 1000
const IDLE_MS = 30 * DAY

/** Signed, so that a new secret ends every session. */
function signed(token: string, secret: string): string {
  return `${token}.${createHmac('sha256', secret).update(token).digest('base64')}`
}

/** What is stored of the session that a request carries: a hash, so that a backup signs nobody in. */
export function sessionHashIn(cookieHeader: string): string | undefined {
  const value = readCookie('session_token', cookieHeader)
  const [token = ''] = value.split('.')
  return isSameSecret(value, signed(token, environment().secret)) ? hashToken(token) : undefined
}

/** For someone who has proved who they are. */
export async function startSession(
  db: Transaction,
  userId: string,
  installation: Installation = environment(),
): Promise<Cookie> {
  const token = newToken()
  await db.session.create({
    data: { id: randomUUID(), tokenHash: hashToken(token), userId, expiresAt: new Date(Date.now() + IDLE_MS) },
  })
  return makeCookie('session_token', signed(token, installation.secret), { installation })
}

/** Who sent a request with these headers, or null if they are not signed in. Use extends a session, once a day. */
export async function callerOf(headers: Headers, db: Database = database()): Promise<Person | null> {
  const tokenHash = sessionHashIn(headers.get('cookie') ?? '')
  if (!tokenHash) return null
  const [session] = await db.$queryRaw<(Person & { expiresAt: Date })[]>`
    SELECT person.id, person.name, s."expiresAt" FROM "Session" s JOIN "User" person ON person.id = s."userId"
    WHERE s."tokenHash" = ${tokenHash} AND s."expiresAt" > ${new Date()} AND ${hasAccess()}`
  if (!session) return null
  if (session.expiresAt.getTime() < Date.now() + IDLE_MS - DAY) {
    await db.session.updateMany({ where: { tokenHash }, data: { expiresAt: new Date(Date.now() + IDLE_MS) } })
  }
  return { id: session.id, name: session.name }
}

/** Ends the session that a request carries, and gives the cookie that clears it from the browser. */
export async function endSession(db: Database, cookieHeader: string): Promise<Cookie> {
  const tokenHash = sessionHashIn(cookieHeader)
  if (tokenHash) await db.session.deleteMany({ where: { tokenHash } })
  return makeCookie('session_token', '', { maxAge: 0 })
}
