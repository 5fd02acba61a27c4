import { randomUUID } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import type { Transaction } from '@/lib/server/core/database/client'
import { setPassword } from './password'

/** Call it in the transaction that uses up the link. */
export async function addAccount(
  tx: Transaction,
  { name, email, passwordHash }: { name: string; email: string; passwordHash: string | null },
): Promise<Person> {
  const id = randomUUID()
  const { count } = await tx.user.createMany({ data: { id, name, email }, skipDuplicates: true })
  if (count === 0) {
    refuse('conflict', 'There is already an account with this email. Sign in to it, or ask for a reset link.', {
      field: 'email',
    })
  }
  await setPassword(tx, { id, email }, passwordHash)
  return { id, name }
}
