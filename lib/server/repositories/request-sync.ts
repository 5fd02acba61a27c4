import type { Transaction } from '@/lib/server/core/database/client'
import { Prisma, type RepositoryStatus } from '@/lib/server/core/database/generated/client'
import { enqueue } from '@/lib/server/core/jobs'
import { announce } from '@/lib/server/live/announce'
import { lockRepository } from './stored-remote'

const RUNNING: RepositoryStatus[] = ['fetching', 'indexing']
export const UNDER_WAY: RepositoryStatus[] = ['queued', ...RUNNING]

/** No fetch holds the row. */
export const RELEASED = { syncId: null, syncAgain: false, progress: Prisma.DbNull }

/** Queues a fetch, and stops any that is running: what it is reading may no longer be what is wanted. */
export async function restartSync(tx: Transaction, id: string): Promise<void> {
  const data = { ...RELEASED, status: 'queued', attemptedAt: new Date() } as const
  const { workspaceId } = await tx.repository.update({ where: { id }, data })
  await enqueue(tx, { name: 'sync-repository', repositoryId: id })
  await announce(tx, { topic: 'repositories', workspaceId })
}

/** Queues a fetch, after the running one if there is one, so that a stream of pushes cannot keep a long one from ending. */
export async function requestSync(tx: Transaction, id: string): Promise<void> {
  const repository = await lockRepository(tx, id)
  if (!repository) return
  if (RUNNING.includes(repository.status)) await tx.repository.update({ where: { id }, data: { syncAgain: true } })
  else await restartSync(tx, id)
}
