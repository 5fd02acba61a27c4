import type { AuditedImport } from '@/lib/engine/import/imported-plan'
import type { Result } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { threads } from '@/lib/worker/thread/pool'
import { failureMessage } from './job-failure'

const LIMIT_MS = 60_000
const TOO_SLOW = 'Checking this plan took too long, so it was stopped. Divide it into several plans.'

/** Reads a plan and audits it against the head of its target branch, in a thread that can be stopped. */
export async function auditImportJob(db: Database, job: JobNamed<'audit-import'>, signal: AbortSignal): Promise<void> {
  const row = await db.planImport.findUnique({ where: { id: job.importId } })
  if (row?.result !== null) return
  const { id, name, text, repositoryId, targetBranch } = row
  let limit: AbortSignal | undefined
  let result: Result<AuditedImport>
  try {
    const { gitDir, indexDir, commit } = await ensureClone(db, repositoryId, { targetBranch }, signal)
    result = await threads.use(indexDir, signal, (thread) => {
      limit = AbortSignal.timeout(Math.ceil(LIMIT_MS * environment().timeLimitFactor))
      return thread.call(
        'audit',
        { gitDir, commit, name, text, tag: job.tag },
        { signal: AbortSignal.any([signal, limit]) },
      )
    })
  } catch (error) {
    signal.throwIfAborted()
    result = {
      ok: false,
      refusal: { code: 'unavailable', message: limit?.aborted ? TOO_SLOW : failureMessage(error, job) },
    }
  }
  await db.planImport.updateMany({ where: { id }, data: { result: storable(result) } })
}
