import type { LiveMessage } from '@/lib/engine/live-message'
import type { Transaction } from '@/lib/server/database/client'

export const LIVE_CHANNEL = 'groundplan_live'

/** Wakes the workspace's browsers once the transaction commits. */
export async function announce(tx: Transaction, message: LiveMessage): Promise<void> {
  await tx.$executeRaw`SELECT pg_notify(${LIVE_CHANNEL}, ${JSON.stringify(message)})`
}
