import unhomoglyph from 'unhomoglyph'
import type { Person } from '@/lib/engine/plan/person'
import { recordAccountChange } from '@/lib/server/accounts/record-change'
import type { Transaction } from '@/lib/server/core/database/client'

// Approvals, comments, mentions and published files show a person by name alone, so a name must mean one person.

/** The same for names that a reader could take for each other: in another case or spacing, or in look-alike letters. */
export function lookOf(name: string): string {
  const visible = name.normalize('NFKC').replace(/[\p{Default_Ignorable_Code_Point}\p{Z}\p{P}\u2800]/gu, '')
  // A capital I passes for an l, and so in any case does an i.
  return unhomoglyph(unhomoglyph(visible).toLowerCase()).replaceAll('i', 'l').normalize('NFD')
}

/** Puts changes of name, and arrivals, in single file. Gives the account as it is once its turn has come. */
export async function lockNames(tx: Transaction, id: string): Promise<Person & { email: string }> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('names'))`
  return tx.user.findUniqueOrThrow({ where: { id }, select: { id: true, name: true, email: true } })
}

/** Whether someone else goes by it in these workspaces, or ever acted under it there. */
export async function isNameTaken(tx: Transaction, { id, name }: Person, workspaceIds: string[]): Promise<boolean> {
  const others = await tx.$queryRaw<{ name: string }[]>`
    SELECT name FROM "User" JOIN "Membership" ON "userId" = id WHERE "workspaceId" = ANY (${workspaceIds}) AND id <> ${id}
    UNION SELECT "actorName" FROM "AuditEvent" WHERE "workspaceId" = ANY (${workspaceIds}) AND "actorId" <> ${id}
    UNION SELECT 'Groundplan'`
  return others.some((other) => lookOf(other.name) === lookOf(name))
}

export async function rename(tx: Transaction, { id, name: from }: Person, name: string): Promise<Person> {
  await tx.user.update({ where: { id }, data: { name } })
  await recordAccountChange(
    tx,
    { id, name },
    { type: 'member.renamed', summary: `changed their name from ${from}`, details: { from, to: name } },
  )
  return { id, name }
}
