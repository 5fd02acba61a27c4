import type { Transaction } from '@/lib/server/core/database/client'
import { announce } from '@/lib/server/live/announce'

/** Signs the person out everywhere but in the session to keep. Their open streams are woken, and find it out. */
export async function endSessions(tx: Transaction, userId: string, keptHash?: string): Promise<void> {
  await tx.session.deleteMany({ where: { userId, tokenHash: { not: keptHash } } })
  for (const { workspaceId } of await tx.membership.findMany({ where: { userId } })) {
    await announce(tx, { topic: 'workspace', workspaceId })
  }
}

/** For when someone else may have had the account: a token that they made must not outlive their session. */
export async function endAccess(tx: Transaction, userId: string, keptHash?: string): Promise<void> {
  await tx.apiToken.deleteMany({ where: { userId } })
  await endSessions(tx, userId, keptHash)
}
