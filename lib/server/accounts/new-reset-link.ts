import type { ResetSource } from '@/lib/server/database/generated/client'
import { hashToken, newToken } from './link-token'

const HOUR = 60 * 60 * 1000

/** An email arrives at once. Any other link has to be passed on by someone. */
export function newResetLink(source: ResetSource): { tokenHash: string; path: string; expiresAt: Date } {
  const token = newToken()
  return {
    tokenHash: hashToken(token),
    path: `/reset-password/${token}`,
    expiresAt: new Date(Date.now() + (source === 'email' ? 1 : 24) * HOUR),
  }
}
