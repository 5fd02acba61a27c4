import type { Plan } from '@/lib/engine/plan/plan'
import { summarize } from '@/lib/engine/plan/summary'
import type { Circumstances, Decision } from '@/lib/engine/plan/turn'
import { recordAudit } from '@/lib/server/audit/record-audit'
import { storeFootprint } from '@/lib/server/collisions/store-footprint'
import type { Transaction } from '@/lib/server/database/client'
import { storable } from '@/lib/server/database/storable'
import { storeWaits } from '@/lib/server/inbox/store-waits'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { announce } from '@/lib/server/live/announce'
import { decisionMessage } from '@/lib/server/live/decision-message'
import { storePassages } from '@/lib/server/search/store-passages'
import { storeAssignedTasks } from '@/lib/server/tasks/store-assigned-tasks'

/** Writes the state, its audit events, its jobs and a live message, all in the caller's transaction. A new plan has no `before`. */
export async function storeDecision(
  tx: Transaction,
  { workspaceId, repositoryId }: { workspaceId: string; repositoryId: string },
  { plan, events, jobs }: Decision,
  circumstances: Circumstances,
  before?: Plan,
): Promise<void> {
  const { actor, policy } = circumstances
  const { id, key, revision, title, phase, status, createdAt, updatedAt } = plan
  const columns = {
    revision,
    title,
    phase,
    status,
    updatedAt,
    state: storable(plan),
    summary: storable(summarize(plan, policy)),
  }
  await tx.plan.upsert({
    where: { id },
    create: { id, key, workspaceId, repositoryId, createdAt, ...columns },
    update: columns,
    select: { id: true },
  })
  const inbox = await storeWaits(tx, workspaceId, plan, circumstances)
  const files = await storeFootprint(tx, repositoryId, plan)
  await storeAssignedTasks(tx, workspaceId, plan, before)
  await storePassages(tx, plan)
  await recordAudit(
    tx,
    ...events.map(({ automatic, revision: number, ...event }) => ({
      ...event,
      workspaceId,
      actor: automatic ? null : actor,
      plan: { id, key, revision: number },
    })),
  )
  for (const job of jobs) await enqueue(tx, { ...job, planId: id })
  await announce(tx, decisionMessage(workspaceId, before, columns.state as unknown as Plan, { inbox, files }))
}
