import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import type { Transaction } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { announce } from '@/lib/server/live/announce'
import { notFound } from '@/lib/server/core/authorize'
import type { WorkspaceCall } from '@/lib/server/core/operation'
import { lockRepository } from './stored-remote'

interface Happening {
  type: `repository.${string}`
  summary: string
  details?: Record<string, unknown>
}

/** Changes a repository under its lock, with the audit entry and the live message. Null from `change` means no change. */
export function changeRepository(
  { transaction, caller, workspaceId }: WorkspaceCall,
  repositoryId: string,
  change: (tx: Transaction, repository: Repository) => Promise<Happening | null>,
): Promise<void> {
  return transaction(async (tx) => {
    const happening = await change(tx, (await lockRepository(tx, repositoryId)) ?? notFound())
    if (!happening) return
    await recordAuditEvent(tx, {
      ...happening,
      workspaceId,
      actor: caller,
      details: { repositoryId, ...happening.details },
    })
    await announce(tx, { topic: 'repositories', workspaceId })
  })
}
