import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { requestHostSync } from './request-host-sync'

const POLL_MS = 55_000
/** A webhook that has been silent for this long may no longer get through. */
const TRUST_MS = 24 * 60 * 60_000

/** Asks each host for news once a minute, unless its webhook is known to bring that. A failure is always tried again. */
export async function pollHosts(db: Database): Promise<void> {
  const ago = (ms: number): { lt: Date } => ({ lt: new Date(Date.now() - ms) })
  // Where nothing waits for news, the scheduled fetch is soon enough.
  const isAwaited = { OR: [{ posting: 'all' }, { repository: { plans: { some: { status: 'open' } } } }] }
  const unheard = { AND: [isAwaited, { OR: [{ heardAt: null }, { heardAt: ago(TRUST_MS) }] }] }
  const failed = { problem: { not: null } }
  await db.$transaction(async (tx) => {
    // Of several workers, only the first still finds it due.
    const due = await tx.codeHost.updateManyAndReturn({
      where: { attemptedAt: ago(POLL_MS), OR: environment().fetchMinutes > 0 ? [failed, unheard] : [failed] },
      data: { attemptedAt: new Date() },
      select: { repositoryId: true },
    })
    for (const { repositoryId } of due) await requestHostSync(tx, repositoryId)
  })
}
