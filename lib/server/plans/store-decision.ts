import { footprintOf } from '@/lib/engine/collisions/footprint'
import type { Plan } from '@/lib/engine/plan/plan'
import { summarize } from '@/lib/engine/plan/summary'
import type { Circumstances, Decision } from '@/lib/engine/plan/turn'
import { sameJson } from '@/lib/engine/same-json'
import { recordAudit } from '@/lib/server/audit/record-audit'
import { storeFootprint } from '@/lib/server/collisions/store-footprint'
import type { Transaction } from '@/lib/server/database/client'
import { storableJson } from '@/lib/server/database/storable'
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
  const [state, summary] = [storableJson(plan), storableJson(summarize(plan, policy))]
  // An older summary keeps its version until `refreshListings` has redone all that goes with it.
  await tx.$executeRaw`
    INSERT INTO "Plan" (id, key, "workspaceId", "repositoryId", "createdAt", "updatedAt", revision, title, phase, status, state, summary)
    VALUES (${id}, ${key}, ${workspaceId}, ${repositoryId}, ${createdAt}::timestamptz, ${updatedAt}::timestamptz, ${revision}, ${title}, ${phase}, ${status}, ${state}::jsonb, ${summary}::jsonb)
    ON CONFLICT (id) DO UPDATE SET ("updatedAt", revision, title, phase, status, state, summary) =
      (EXCLUDED."updatedAt", EXCLUDED.revision, EXCLUDED.title, EXCLUDED.phase, EXCLUDED.status, EXCLUDED.state,
        EXCLUDED.summary || jsonb_build_object('version', "Plan".summary -> 'version'))`
  const inbox = await storeWaits(tx, workspaceId, plan, circumstances)
  const keepsFiles = before && sameJson([...footprintOf(before)], [...footprintOf(plan)])
  const files = !keepsFiles && (await storeFootprint(tx, repositoryId, plan))
  await storeAssignedTasks(tx, workspaceId, plan, before)
  await storePassages(tx, plan, before)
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
  await announce(tx, decisionMessage(workspaceId, before, JSON.parse(state) as Plan, { inbox, files }))
}
