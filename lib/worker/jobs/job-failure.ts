import { judge } from '@/lib/engine/gates/confidence'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { TIME_LIMITS, type GroundingTier } from '@/lib/engine/gates/gate'
import { Refused } from '@/lib/engine/refusal'
import { blankFindings } from '@/lib/grounding/blank-findings'
import { GitError } from '@/lib/repo/git/git-error'
import { DISK_FULL, isDiskFull } from '@/lib/repo/remote/disk-full'
import type { Job } from '@/lib/server/core/jobs'
import { log } from '@/lib/server/core/log'
import { OutOfMemory } from '@/lib/worker/thread/memory'

const UNEXPECTED = 'Something went wrong while reading the repository. Try again; the server’s log has the details.'

/** Why a job failed, in words that are fit to show. */
export function failureMessage(error: unknown, job: Job): string {
  if (error instanceof Refused) return error.message
  log.error({ err: error, job }, 'A job failed.')
  if (isDiskFull(error)) return DISK_FULL
  if (error instanceof OutOfMemory) return error.message
  return error instanceof GitError && error.kind === 'git-missing' ? error.message : UNEXPECTED
}

/** The evidence of a check that could not be made: every source failed for this reason. */
export function failedEvidence(tier: GroundingTier, message: string): Evidence {
  return judge(blankFindings(tier, null, message), { tier, ...TIME_LIMITS[tier], durationMs: 0, timedOut: false })
}
