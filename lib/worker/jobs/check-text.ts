import type { Evidence } from '@/lib/engine/gates/evidence'
import { checkOfText } from '@/lib/grounding/check'
import type { Database } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { announce } from '@/lib/server/live/announce'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { checkInThread } from '@/lib/worker/thread/check-in-thread'
import { failedEvidence, failureMessage } from './job-failure'

const TIER = 'mini'

/** Checks text that someone typed against the head of a repository, and stores the evidence. */
export async function checkText(db: Database, job: JobNamed<'check-text'>, signal: AbortSignal): Promise<void> {
  const row = await db.textCheck.findUnique({
    where: { id: job.checkId },
    include: { repository: { select: { workspaceId: true } } },
  })
  if (row?.evidence !== null) return
  let evidence: Evidence
  try {
    const place = await ensureClone(db, row.repositoryId, undefined, signal)
    const { timeLimitFactor } = environment()
    evidence = (await checkInThread({ place, check: checkOfText(row.text, TIER), web: null, timeLimitFactor, signal }))
      .evidence
  } catch (error) {
    signal.throwIfAborted()
    evidence = failedEvidence(TIER, failureMessage(error, job))
  }
  await db.$transaction(async (tx) => {
    await tx.textCheck.updateMany({ where: { id: row.id }, data: { evidence: storable(evidence) } })
    await announce(tx, { topic: 'repositories', workspaceId: row.repository.workspaceId })
  })
}
