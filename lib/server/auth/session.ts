import { isAPIError } from 'better-auth/api'
import { parseSetCookieHeader } from 'better-auth/cookies'
import { makeSignature } from 'better-auth/crypto'
import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/database/client'
import { authFor } from './auth'
import { makeCookie, type Cookie } from './cookies'

export async function startSession(db: Database, email: string, password: string): Promise<Cookie> {
  try {
    const { headers } = await authFor(db).api.signInEmail({ body: { email, password }, returnHeaders: true })
    const cookie = await makeCookie(db, 'session_token', '')
    return { ...cookie, value: parseSetCookieHeader(headers.get('set-cookie') ?? '').get(cookie.name)?.value ?? '' }
  } catch (error) {
    if (!isAPIError(error) || error.statusCode >= 500) throw error
    refuse('invalid', 'That email and password do not match an account. Check both and try again.')
  }
}

/** For someone who has proved who they are without a password. */
export async function grantSession(db: Database, userId: string): Promise<Cookie> {
  const { internalAdapter, secret } = await authFor(db).$context
  const { token } = await internalAdapter.createSession(userId)
  return makeCookie(db, 'session_token', `${token}.${await makeSignature(token, secret)}`)
}

export async function sessionIdOf(db: Database, cookieHeader: string): Promise<string | undefined> {
  return (await authFor(db).api.getSession({ headers: new Headers({ cookie: cookieHeader }) }))?.session.id
}

/** Ends the session that a request carries, and gives the cookie that clears it from the browser. */
export async function endSession(db: Database, cookieHeader: string): Promise<Cookie> {
  await authFor(db).api.signOut({ headers: new Headers({ cookie: cookieHeader }) })
  return makeCookie(db, 'session_token', '', 0)
}
