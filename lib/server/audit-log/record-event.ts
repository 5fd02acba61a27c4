import type { Person } from '@/lib/engine/plan/person'
import type { Transaction } from '@/lib/server/core/database/client'
import { storableJson } from '@/lib/server/core/database/storable'

export interface AuditEntry {
  workspaceId: string
  /** Null when Groundplan itself acted. */
  actor: Person | null
  /** `subject.verb`, such as `member.invited`. */
  type: string
  /** A sentence without its subject, such as "invited a viewer". */
  summary: string
  details?: Record<string, unknown>
  /** What is about a plan but no part of its state, such as a comment, has no revision. */
  plan?: { id: string; key: string; revision?: number }
}

export async function recordAuditEvent(tx: Transaction, ...entries: AuditEntry[]): Promise<void> {
  const rows = entries.map(({ workspaceId, actor, type, summary, details = {}, plan }) => ({
    workspaceId,
    actorId: actor?.id,
    actorName: actor?.name ?? 'Groundplan',
    type,
    summary,
    details,
    planId: plan?.id,
    planKey: plan?.key,
    revision: plan?.revision,
  }))
  await tx.$executeRaw`
    INSERT INTO "AuditEvent" (at, "workspaceId", "actorId", "actorName", type, summary, details, "planId", "planKey", revision)
    SELECT ${new Date()}, "workspaceId", "actorId", "actorName", type, summary, details, "planId", "planKey", revision
    FROM jsonb_populate_recordset(NULL::"AuditEvent", ${storableJson(rows)}::jsonb)`
}
