import { z } from 'zod'
import type { AssignedTask } from '@/lib/engine/tasks/assigned-tasks'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'

/** A finished list stays this long, so that a tick can be taken back where it was made. */
const FINISHED_STAYS_MS = 24 * 3600_000
const MOST_FINISHED = 20

/** The caller's tasks in open plans, those that changed last first. */
export const readMyTasks = workspaceOperation({
  name: 'readMyTasks',
  role: 'viewer',
  input: z.object({ workspace: z.string(), plans: z.int().min(1).max(10_000).default(50) }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId }, { plans }) {
    const mine = { workspaceId, userId: caller.id }
    const select = { tasks: true, plan: { select: { id: true, key: true, title: true } } }
    const unfinished = await db.assignedTasks.findMany({
      where: { ...mine, finishedAt: null },
      // In the index's own order: to Postgres, IS NULL does not fix a column, so it would sort every row.
      orderBy: [{ finishedAt: 'asc' }, { updatedAt: 'desc' }],
      take: plans + 1,
      select,
    })
    const finished = await db.assignedTasks.findMany({
      where: { ...mine, finishedAt: { gt: new Date(Date.now() - FINISHED_STAYS_MS) } },
      orderBy: { finishedAt: 'desc' },
      take: MOST_FINISHED,
      select,
    })
    return {
      lists: [...unfinished.slice(0, plans), ...finished].map(({ plan, tasks }) => ({
        plan,
        tasks: tasks as unknown as AssignedTask[],
      })),
      hasMore: unfinished.length > plans,
    }
  },
})
