import { footprintOf } from '@/lib/engine/collisions/footprint'
import { changeBetween } from '@/lib/engine/live/patch'
import type { Plan } from '@/lib/engine/plan/plan'
import { summarize } from '@/lib/engine/plan/summary'
import type { CommandContext, Decision } from '@/lib/engine/plan/turn'
import { sameJson } from '@/lib/engine/same-json'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import { storeMergedWork } from '@/lib/server/charts/store-merged-work'
import { storeFootprint } from '@/lib/server/collisions/store-footprint'
import type { Transaction } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'
import { tellHostOf } from '@/lib/server/hosts/request-host-sync'
import { storeInboxItems } from '@/lib/server/inbox/store-items'
import { announce, decisionMessage } from '@/lib/server/live/announce'
import { storePassages } from '@/lib/server/search/store-passages'
import { storeAssignedTasks } from '@/lib/server/tasks/store-assigned-tasks'
import { storeState } from './store-state'

const TASK_PROGRESS = new Set<string | undefined>(['status', 'statusReason', 'stepsDone', 'assignee', 'assignment'])

/** A tick or a claim, which changes no word that search reads and no file that the plan touches. */
function isProgress([part, , field]: string[]): boolean {
  return part === 'tasks' ? TASK_PROGRESS.has(field) : part === 'revision' || part === 'updatedAt' || part === 'people'
}

/** Writes the state, its audit events, its jobs and a live message, all in the caller's transaction. A new plan has no `before`. */
export async function storeDecision(
  tx: Transaction,
  { workspaceId, repositoryId }: { workspaceId: string; repositoryId: string },
  { plan, events, jobs }: Decision,
  commandContext: CommandContext,
  before?: Plan,
): Promise<void> {
  const { actor, policy } = commandContext
  const { id, key } = plan
  const change = before && changeBetween(before, plan)
  await storeState(tx, { plan, workspaceId, repositoryId }, summarize(plan, policy), change)
  const isOnlyProgress = change?.patch.every(({ path }) => isProgress(path)) ?? false
  const inbox = await storeInboxItems(tx, workspaceId, plan, commandContext)
  const keepsFiles =
    isOnlyProgress ||
    (before && before.targetBranch === plan.targetBranch && sameJson([...footprintOf(before)], [...footprintOf(plan)]))
  const files = !keepsFiles && (await storeFootprint(tx, repositoryId, plan))
  await storeAssignedTasks(tx, workspaceId, plan, before)
  if (!isOnlyProgress) await storePassages(tx, plan, before)
  if (!isOnlyProgress) await storeMergedWork(tx, repositoryId, plan, before)
  await recordAuditEvent(
    tx,
    ...events.map(({ automatic, revision: number, ...event }) => ({
      ...event,
      workspaceId,
      actor: automatic ? null : actor,
      plan: { id, key, revision: number },
    })),
  )
  for (const job of jobs) await enqueue(tx, { ...job, planId: id })
  await tellHostOf(tx, repositoryId, { plan, events, jobs })
  await announce(tx, decisionMessage(workspaceId, plan.key, change, { inbox, files }))
}
