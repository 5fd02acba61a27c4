import { createHmac } from 'node:crypto'
import { parseCookie } from 'cookie'
import { environment, type Environment } from '@/lib/server/core/environment'

export interface Cookie {
  name: string
  value: string
  path: string
  httpOnly: true
  sameSite: 'lax'
  secure: boolean
  maxAge: number
}

export type Installation = Pick<Environment, 'secret' | 'publicUrl'>

type Purpose = 'session_token' | 'known_browser' | 'sign_on' | 'sign_on_failure'

/** The longest that browsers allow. The database ends an idle session, so its cookie never needs renewing. */
const LONGEST_SECONDS = 400 * 24 * 60 * 60

export function makeCookie(
  purpose: Purpose,
  value: string,
  { maxAge = LONGEST_SECONDS, installation = environment() }: { maxAge?: number; installation?: Installation } = {},
): Cookie {
  const secure = installation.publicUrl.startsWith('https:')
  // Cookies ignore ports, so two installations on one host need two names.
  const mark = createHmac('sha256', installation.secret).update('cookie name').digest('hex').slice(0, 8)
  const name = `${secure ? '__Secure-' : ''}groundplan-${mark}.${purpose}`
  return { name, value, path: '/', httpOnly: true, sameSite: 'lax', secure, maxAge }
}

export function readCookie(purpose: Purpose, cookieHeader: string): string {
  return parseCookie(cookieHeader)[makeCookie(purpose, '').name] ?? ''
}
