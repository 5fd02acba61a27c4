import { isAPIError } from 'better-auth/api'
import { parseSetCookieHeader } from 'better-auth/cookies'
import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/database/client'
import { authFor } from './auth'

export interface SessionCookie {
  name: string
  value: string
  path: string
  httpOnly: true
  sameSite: 'lax'
  secure: boolean
  maxAge: number
}

/** The longest that browsers allow. The database ends an idle session, so the cookie never needs renewing. */
const COOKIE_SECONDS = 400 * 24 * 60 * 60

async function sessionCookie(db: Database, valueOf: (name: string) => string, maxAge: number): Promise<SessionCookie> {
  const { name, attributes } = (await authFor(db).$context).authCookies.sessionToken
  const secure = attributes.secure === true
  return { name, value: valueOf(name), path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge }
}

export async function startSession(db: Database, email: string, password: string): Promise<SessionCookie> {
  try {
    const { headers } = await authFor(db).api.signInEmail({ body: { email, password }, returnHeaders: true })
    const cookies = parseSetCookieHeader(headers.get('set-cookie') ?? '')
    return await sessionCookie(db, (name) => cookies.get(name)?.value ?? '', COOKIE_SECONDS)
  } catch (error) {
    if (!isAPIError(error) || error.statusCode >= 500) throw error
    refuse('invalid', 'That email and password do not match an account. Check both and try again.')
  }
}

/** Ends the session that a request carries, and gives the cookie that clears it from the browser. */
export async function endSession(db: Database, cookieHeader: string): Promise<SessionCookie> {
  await authFor(db).api.signOut({ headers: new Headers({ cookie: cookieHeader }) })
  return sessionCookie(db, () => '', 0)
}
