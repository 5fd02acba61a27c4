import { readdir, rm } from 'node:fs/promises'
import path from 'node:path'
import { queueDueConfirmations } from '@/lib/server/accounts/confirmation'
import { refreshListings } from '@/lib/server/board/refresh-listings'
import type { Database } from '@/lib/server/core/database/client'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { prune } from '@/lib/server/core/database/prune'
import { environment } from '@/lib/server/core/environment'
import { pollHosts } from '@/lib/server/hosts/poll-hosts'
import { cacheRoot } from '@/lib/server/repositories/ensure-clone'
import { restartSync, UNDER_WAY } from '@/lib/server/repositories/request-sync'
import { checkAbsences } from '@/lib/server/tasks/absences'
import { giveUpExhaustedJobs } from './give-up'

/** A running fetch shows life twice a second. After this long, its job is taken to be lost. */
const SILENT_MINUTES = 5

function quietFor(minutes: number): Prisma.DateTimeFilter {
  return { lt: new Date(Date.now() - minutes * 60_000) }
}

async function queueDueFetches(db: Database): Promise<void> {
  const { fetchMinutes } = environment()
  const lost = { status: { in: UNDER_WAY }, attemptedAt: quietFor(SILENT_MINUTES) }
  // One that never had a head waits for a person, who has been told why.
  const scheduled = { status: 'ready', attemptedAt: quietFor(fetchMinutes) } as const
  const due = { OR: fetchMinutes > 0 ? [lost, scheduled] : [lost] }
  for (const { id } of await db.repository.findMany({ where: due, select: { id: true } })) {
    await db.$transaction(async (tx) => {
      // Of several workers, only the first still finds it due.
      const { count } = await tx.repository.updateMany({ where: { id, ...due }, data: { attemptedAt: new Date() } })
      if (count > 0) await restartSync(tx, id)
    })
  }
}

async function clearRemovedCaches(db: Database): Promise<void> {
  const cached = await readdir(cacheRoot()).catch(() => [])
  const kept = await db.repository.findMany({ where: { id: { in: cached } }, select: { id: true } })
  for (const name of cached.filter((folder) => !kept.some(({ id }) => id === folder))) {
    await rm(path.join(cacheRoot(), name), { recursive: true, force: true })
  }
}

/** Runs in every worker, about twice a minute. */
export async function onTick(db: Database): Promise<void> {
  await queueDueFetches(db)
  await pollHosts(db)
  await queueDueConfirmations(db)
  await clearRemovedCaches(db)
  await refreshListings(db)
  await checkAbsences(db)
  await prune(db)
  await giveUpExhaustedJobs(db)
}
