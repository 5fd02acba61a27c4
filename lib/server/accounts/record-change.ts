import { recordAudit, type AuditEntry } from '@/lib/server/audit/record-audit'
import type { Transaction } from '@/lib/server/database/client'
import { announce } from '@/lib/server/live/announce'

/** Audits a change to a workspace or its members, and wakes its browsers. */
export async function recordChange(tx: Transaction, entry: AuditEntry): Promise<void> {
  await recordAudit(tx, entry)
  await announce(tx, { topic: 'workspace', workspaceId: entry.workspaceId })
}
