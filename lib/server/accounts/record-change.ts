import type { Person } from '@/lib/engine/plan/person'
import { recordAuditEvent, type AuditEntry } from '@/lib/server/audit-log/record-event'
import type { Transaction } from '@/lib/server/core/database/client'
import { announce } from '@/lib/server/live/announce'

/** Audits a change to a workspace or its members, and wakes its browsers. */
export async function recordChange(tx: Transaction, entry: AuditEntry): Promise<void> {
  await recordAuditEvent(tx, entry)
  await announce(tx, { topic: 'workspace', workspaceId: entry.workspaceId })
}

/** Audits a change to someone's own account, in each workspace that they are in. */
export async function recordAccountChange(
  tx: Transaction,
  person: Person,
  entry: Pick<AuditEntry, 'type' | 'summary' | 'details'>,
): Promise<void> {
  for (const { workspaceId } of await tx.membership.findMany({ where: { userId: person.id } })) {
    await recordChange(tx, { ...entry, workspaceId, actor: person })
  }
}
