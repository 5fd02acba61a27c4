import type { Transaction } from '@/lib/server/database/client'
import { announce } from '@/lib/server/live/announce'

/** Signs the person out everywhere but in the session to keep. Their open streams are woken, and find it out. */
export async function endSessions(tx: Transaction, userId: string, keepToken?: string): Promise<void> {
  await tx.session.deleteMany({ where: { userId, token: { not: keepToken } } })
  for (const { workspaceId } of await tx.membership.findMany({ where: { userId } })) {
    await announce(tx, { topic: 'workspace', workspaceId })
  }
}
