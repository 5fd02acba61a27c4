import { summarize } from '@/lib/engine/plan/summary'
import type { Circumstances, Decision } from '@/lib/engine/plan/turn'
import { recordAudit } from '@/lib/server/audit/record-audit'
import type { Transaction } from '@/lib/server/database/client'
import { storable } from '@/lib/server/database/storable'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { announce } from '@/lib/server/live/announce'

/** Writes the state, its audit events, its jobs and a live message, all in the caller's transaction. */
export async function storeDecision(
  tx: Transaction,
  { workspaceId, repositoryId }: { workspaceId: string; repositoryId: string },
  { plan, events, jobs }: Decision,
  { actor, policy }: Circumstances,
): Promise<void> {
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
  if (events.some(({ type }) => type.startsWith('justification.'))) {
    const waiting = plan.justifications.filter((justification) => justification.status === 'pending')
    await tx.approvalWait.deleteMany({ where: { planId: id } })
    await tx.approvalWait.createMany({
      data: waiting.map((justification) => ({ justificationId: justification.id, planId: id })),
    })
  }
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
  await announce(tx, { topic: 'plan', workspaceId, planKey: key })
}
