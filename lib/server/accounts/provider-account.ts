import { randomUUID } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/person'
import type { Transaction } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'

const PREFIX = 'oidc '

/** A subject means something only to the issuer that gave it. */
export function providerId(): string {
  return PREFIX + (environment().signOn?.issuer.replace(/\/+$/, '') ?? '')
}

export async function personWithSubject(
  db: Transaction,
  subject: string,
): Promise<(Person & { email: string }) | null> {
  const account = await db.account.findUnique({
    where: { providerId_accountId: { providerId: providerId(), accountId: subject } },
    select: { user: { select: { id: true, name: true, email: true } } },
  })
  return account?.user ?? null
}

/** The name of the provider that is set up now, if this person has signed in through it. */
export async function providerNameFor(db: Transaction, userId: string): Promise<string | null> {
  const { signOn } = environment()
  return signOn && (await db.account.count({ where: { userId, providerId: providerId() } })) > 0 ? signOn.name : null
}

export async function linkSubject(tx: Transaction, userId: string, subject: string): Promise<void> {
  await tx.account.create({ data: { id: randomUUID(), userId, providerId: providerId(), accountId: subject } })
}

export async function unlinkSubjects(tx: Transaction, userId: string): Promise<void> {
  await tx.account.deleteMany({ where: { userId, providerId: { startsWith: PREFIX } } })
}
