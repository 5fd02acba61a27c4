import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/database/client'

export const MAX_ATTEMPTS = 10
const WINDOW_MINUTES = 5
const MINUTE = 60_000

/** Counted before the password is checked, so that guesses sent at once cannot all slip under the limit. */
export async function countAttempt(db: Database, email: string): Promise<void> {
  const now = new Date()
  await db.signInAttempts.deleteMany({ where: { since: { lte: new Date(now.getTime() - WINDOW_MINUTES * MINUTE) } } })
  const { count, since } = await db.signInAttempts.upsert({
    where: { email },
    create: { email, count: 1, since: now },
    update: { count: { increment: 1 } },
  })
  if (count <= MAX_ATTEMPTS) return
  const minutes = Math.ceil(WINDOW_MINUTES - (now.getTime() - since.getTime()) / MINUTE)
  refuse(
    'rate_limited',
    `There were ${MAX_ATTEMPTS} wrong passwords for this address. Try again in ${minutes === 1 ? 'a minute' : `${minutes} minutes`}.`,
  )
}

export async function forgetAttempts(db: Database, email: string): Promise<void> {
  await db.signInAttempts.deleteMany({ where: { email } })
}
