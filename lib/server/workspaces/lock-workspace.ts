import type { Role } from '@/lib/engine/roles'
import type { Transaction } from '@/lib/server/core/database/client'
import { authorize } from '@/lib/server/core/authorize'
import type { WorkspaceCall } from '@/lib/server/core/operation'

/** Puts changes to members, invitations and settings in single file. Work on plans is not held up. */
export async function lockWorkspace(tx: Transaction, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Workspace" WHERE id = ${workspaceId} FOR NO KEY UPDATE`
}

/** The caller's role is read under the lock, since whoever held it before may have changed that role. */
export function withWorkspaceLocked<Value>(
  { db, caller, workspaceId }: WorkspaceCall,
  needed: Role,
  work: (tx: Transaction, role: Role) => Promise<Value>,
): Promise<Value> {
  return db.$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId)
    const { role } = await authorize(tx, caller, workspaceId, needed)
    return work(tx, role)
  })
}
