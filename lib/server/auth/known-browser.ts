import { createHmac } from 'node:crypto'
import { constantTimeEqual } from 'better-auth/crypto'
import type { Database } from '@/lib/server/database/client'
import { derivedKey } from '@/lib/server/repositories/seal'
import { makeCookie, readCookie, type Cookie } from './cookies'

/** A hash is salted, so it stands for one account, and a change of password makes every browser a stranger again. */
function markOf(passwordHash: string | null): string {
  return createHmac('sha256', derivedKey('known browser'))
    .update(passwordHash ?? '')
    .digest('base64url')
}

/** Says that this browser has given this password. It outlives the session, and signs nobody in. */
export function knownBrowserCookie(db: Database, passwordHash: string): Promise<Cookie> {
  return makeCookie(db, 'known_browser', markOf(passwordHash))
}

export async function isKnownBrowser(
  db: Database,
  passwordHash: string | null,
  cookieHeader: string,
): Promise<boolean> {
  return constantTimeEqual(await readCookie(db, 'known_browser', cookieHeader), markOf(passwordHash))
}
