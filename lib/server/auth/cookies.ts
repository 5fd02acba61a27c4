import { parseCookies } from 'better-auth/cookies'
import type { Database } from '@/lib/server/database/client'
import { authFor } from './auth'

export interface Cookie {
  name: string
  value: string
  path: string
  httpOnly: true
  sameSite: 'lax'
  secure: boolean
  maxAge: number
}

/** The session's cookie is better-auth's. The others take its name, which is this installation's own, and its rules. */
type Purpose = 'session_token' | 'known_browser' | 'sign_on' | 'sign_on_failure'

/** The longest that browsers allow. The database ends an idle session, so its cookie never needs renewing. */
const LONGEST_SECONDS = 400 * 24 * 60 * 60

export async function makeCookie(
  db: Database,
  purpose: Purpose,
  value: string,
  maxAge = LONGEST_SECONDS,
): Promise<Cookie> {
  const { name, attributes } = (await authFor(db).$context).createAuthCookie(purpose)
  return { name, value, path: '/', httpOnly: true, sameSite: 'lax', secure: attributes.secure === true, maxAge }
}

export async function readCookie(db: Database, purpose: Purpose, cookieHeader: string): Promise<string> {
  const { name } = (await authFor(db).$context).createAuthCookie(purpose)
  return parseCookies(cookieHeader).get(name) ?? ''
}
