import { createHmac } from 'node:crypto'
import { derivedKey } from '@/lib/server/core/seal'
import { isSameSecret } from '@/lib/server/core/same-secret'
import { makeCookie, readCookie, type Cookie } from './cookies'

/** A hash is salted, so it stands for one account, and a change of password makes every browser a stranger again. */
function markOf(passwordHash: string | null): string {
  return createHmac('sha256', derivedKey('known browser'))
    .update(passwordHash ?? '')
    .digest('base64url')
}

/** Says that this browser has given this password. It outlives the session, and signs nobody in. */
export function knownBrowserCookie(passwordHash: string): Cookie {
  return makeCookie('known_browser', markOf(passwordHash))
}

export function isKnownBrowser(passwordHash: string | null, cookieHeader: string): boolean {
  return isSameSecret(readCookie('known_browser', cookieHeader), markOf(passwordHash))
}
