import type { PlanJob } from '@/lib/engine/plan/turn'
import type { Transaction } from '@/lib/server/core/database/client'

export type Job =
  | (PlanJob & { planId: string })
  | { name: 'sync-repository'; repositoryId: string }
  | { name: 'check-text'; checkId: string }
  | { name: 'review-design'; planId: string }
  | { name: 'ask-model'; requestId: string; status: 'preparing' | 'sending' }
  | { name: 'test-model'; workspaceId: string; version: string }
  | { name: 'send-reset-email'; email: string }
  | { name: 'email-inbox-items'; planId: string; userId: string }
  | { name: 'confirm-account'; subject: string }
  | { name: 'audit-import'; importId: string; tag?: string }
  | { name: 'deliver-webhook'; deliveryId: string; attempt: number }
  | { name: 'sync-host'; repositoryId: string; reads: boolean }
  | { name: 'check-drift'; repositoryId: string }
  | { name: 'check-absences'; leaverId: string }
  // It syncs published plans. Stored queues hold it under this name.
  | { name: 'read-back'; repositoryId: string }

export type JobNamed<Name extends Job['name']> = Extract<Job, { name: Name }>

/** Queues a job with the transaction, so that neither exists without the other. The same job waits only once. */
export async function enqueue(tx: Transaction, job: Job, runAt: Date | null = null): Promise<void> {
  const payload = JSON.stringify(job)
  // A silent receiver holds a worker for long, so whatever a person waits for goes first.
  const priority = job.name === 'deliver-webhook' || job.name === 'email-inbox-items' ? 1 : 0
  // The queue silently adds nothing if a worker takes the waiting twin at this moment, too early to see the transaction.
  for (;;) {
    const [{ added }] = await tx.$queryRaw<[{ added: boolean }]>`
      SELECT id IS NOT NULL AS added FROM graphile_worker.add_job(
        ${job.name}, ${payload}::json, run_at => ${runAt}::timestamptz, max_attempts => 5, job_key => ${payload},
        priority => ${priority}::int)`
    if (added) return
  }
}
