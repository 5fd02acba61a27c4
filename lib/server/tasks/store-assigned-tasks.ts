import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'
import { assignedTasks } from '@/lib/engine/tasks/assigned-tasks'
import { isFinished } from '@/lib/engine/tasks/task'
import type { Transaction } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'

/** Brings each assignee's list up to date with the plan, and writes only those that differ. */
export async function storeAssignedTasks(
  tx: Transaction,
  workspaceId: string,
  plan: Plan,
  before?: Plan,
): Promise<void> {
  const { id: planId, updatedAt } = plan
  const lists = assignedTasks(plan)
  if (before ? sameJson([...lists], [...assignedTasks(before)]) : plan.tasks.length === 0) return
  const stored = await tx.assignedTasks.findMany({ where: { planId }, select: { userId: true, tasks: true } })
  const outdated: string[] = []
  for (const { userId, tasks } of stored) {
    if (sameJson(tasks, lists.get(userId))) lists.delete(userId)
    else outdated.push(userId)
  }
  if (outdated.length > 0) await tx.assignedTasks.deleteMany({ where: { planId, userId: { in: outdated } } })
  if (lists.size === 0) return
  await tx.assignedTasks.createMany({
    data: [...lists].map(([userId, tasks]) => ({
      planId,
      userId,
      workspaceId,
      updatedAt,
      tasks: storable(tasks),
      finishedAt: tasks.every(({ status }) => isFinished(status)) ? updatedAt : null,
    })),
  })
}
