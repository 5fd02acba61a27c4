import { randomUUID } from 'node:crypto'
import { refuse } from '@/lib/engine/refusal'
import type { Transaction } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'

/** The kind of account that holds a password. */
const providerId = 'credential'

export function requirePasswordsOn(): void {
  const { passwordsOn, signOn } = environment()
  if (signOn && !passwordsOn) refuse('forbidden', `Passwords are turned off here. Continue with ${signOn.name}.`)
}

/** Null for an unknown address, and for an account that has no password. */
export async function passwordHashOf(db: Transaction, email: string): Promise<string | null> {
  const account = await db.account.findFirst({ where: { providerId, user: { email } }, select: { password: true } })
  return account?.password ?? null
}

/** With null, the account has no password. Either way, its reset links end and its wrong guesses are forgotten. */
export async function setPassword(
  tx: Transaction,
  { id: userId, email }: { id: string; email: string },
  password: string | null,
): Promise<void> {
  await tx.account.deleteMany({ where: { userId, providerId } })
  if (password) await tx.account.create({ data: { id: randomUUID(), userId, accountId: userId, providerId, password } })
  await tx.resetLink.deleteMany({ where: { userId } })
  await tx.signInAttempts.deleteMany({ where: { email } })
}

/** Puts changes to the ways into one account in single file. A new session or membership waits for it too. */
export async function lockAccount(tx: Transaction, userId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "User" WHERE id = ${userId} FOR UPDATE`
}
