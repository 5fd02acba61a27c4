import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'

export const MAX_ATTEMPTS = 10
const MINUTE = 60_000

const GUESSES = { most: MAX_ATTEMPTS, minutes: 5, what: 'wrong passwords' }

/** Counted apart, so that a stranger who uses up one kind keeps nobody from the others. */
const LIMITS = {
  'unknown-browser': GUESSES,
  'known-browser': GUESSES,
  'password-change': GUESSES,
  // An emailed link lasts as long as this, so whoever is refused already has one that works.
  'reset-request': { most: 3, minutes: 60, what: 'requests for a link' },
}
const LONGEST_MINUTES = Math.max(...Object.values(LIMITS).map(({ minutes }) => minutes))

export type AttemptKind = keyof typeof LIMITS

/** Counted before the password is checked, so that guesses sent at once cannot all slip under the limit. */
export async function countAttempt(db: Database, email: string, kind: AttemptKind): Promise<void> {
  const { most, minutes, what } = LIMITS[kind]
  const now = new Date()
  const olderThan = (age: number): { lte: Date } => ({ lte: new Date(now.getTime() - age * MINUTE) })
  await db.signInAttempts.deleteMany({
    where: { OR: [{ email, kind, since: olderThan(minutes) }, { since: olderThan(LONGEST_MINUTES) }] },
  })
  const { count, since } = await db.signInAttempts.upsert({
    where: { email_kind: { email, kind } },
    create: { email, kind, count: 1, since: now },
    update: { count: { increment: 1 } },
  })
  if (count <= most) return
  const left = Math.min(minutes, Math.ceil(minutes - (now.getTime() - since.getTime()) / MINUTE))
  refuse(
    'rate_limited',
    `There were ${most} ${what} for this address. Try again in ${left === 1 ? 'a minute' : `${left} minutes`}.`,
  )
}

export async function forgetAttempts(db: Database, email: string, kind: AttemptKind): Promise<void> {
  await db.signInAttempts.deleteMany({ where: { email, kind } })
}
