import type { PublishEnded } from '@/lib/engine/publishing/publish-reports'
import { branchOf, type PublishStep } from '@/lib/engine/publishing/publishing'
import { refuse } from '@/lib/engine/refusal'
import { branchIsGone, targetBranchOf } from '@/lib/engine/target/target'
import { GitError } from '@/lib/repo/git/git-error'
import { pushBranch } from '@/lib/repo/publish/push-branch'
import { updateClone } from '@/lib/repo/remote/clone'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { lockPlan, reportToPlan, type LockedPlan } from '@/lib/server/plans/change-plan'
import { prepareCommit } from '@/lib/server/publishing/prepare-commit'
import { recordPush } from '@/lib/server/publishing/record-push'
import { syncPlan, tipsOf } from '@/lib/server/publishing/sync'
import { loadTracking, storeTracking } from '@/lib/server/publishing/tracking'
import { committerOf, storedRemote } from '@/lib/server/repositories/stored-remote'
import { failureMessage } from './job-failure'
import { doPlanJob } from './plan-job'

interface Attempt {
  db: Database
  job: JobNamed<'publish-plan'>
  gitDir: string
  isRetry: boolean
  signal: AbortSignal
}

const OVERTAKEN = 'The plan’s files were being changed by something else.'

/** Works under the plan's lock, as long as the plan still waits for this job. */
function whileWanted<Value>(
  { db, job }: Attempt,
  work: (locked: LockedPlan, tx: Transaction) => Value | Promise<Value>,
): Promise<Value> {
  return db.$transaction(async (tx) => {
    const locked = await lockPlan(tx, job.planId)
    return locked?.plan.publishing.job?.id === job.jobId ? work(locked, tx) : refuse('stale', OVERTAKEN)
  })
}

async function publishOnce(attempt: Attempt): Promise<void> {
  const { db, job, gitDir, isRetry, signal } = attempt
  const { planId, jobId } = job
  const reach = (step: PublishStep): Promise<void> =>
    reportToPlan(db, planId, { type: 'publishProgressed', jobId, step, isRetry })

  await reach('fetching')
  const before = await whileWanted(attempt, (locked) => locked)
  const where = { id: before.repositoryId }
  const repository = await db.repository.findUniqueOrThrow({ where, include: { folderOffer: true } })
  const [branch, remote] = [branchOf(before.plan), storedRemote(repository)]
  if (branch === repository.branch) {
    refuse(
      'conflict',
      `${branch} is the repository’s default branch, which is never pushed to. Choose another in its settings.`,
    )
  }
  const { targetBranch } = before.plan
  const fetched = {
    gitDir,
    targetBranch: targetBranchOf(before.plan, repository),
    tracking: await loadTracking(db, planId),
  }
  await updateClone(gitDir, remote, { signal })
  const tips =
    (await tipsOf(fetched, before.plan)) ??
    refuse(
      'conflict',
      targetBranch
        ? branchIsGone(targetBranch)
        : `${repository.branch} has no commits to build on. Push one to it first.`,
    )
  const [unreadable] = (await syncPlan(db, before.plan, fetched, tips)) ?? refuse('stale', OVERTAKEN)
  if (unreadable !== undefined) {
    refuse('conflict', `${unreadable} is not a text file of at most 2 MB in the repository. Remove it there first.`)
  }

  await reach('writing')
  const plan = await whileWanted(attempt, (locked) => locked.plan)
  const tracking = await loadTracking(db, planId)
  const by = plan.publishing.job?.by.name ?? ''
  const createsFolders = repository.folderOffer?.accepted === true
  const committer = committerOf(repository)
  const pending = await prepareCommit({ plan, by, committer, files: tracking.files, gitDir, tips, createsFolders })
  const { commit } = pending.report
  if (commit === tips.branch && commit === plan.publishing.last?.commit) {
    const { files, sharedDigest } = pending
    return whileWanted(attempt, (_, tx) => storeTracking(tx, planId, { ...tracking, files, sharedDigest }))
  }
  await whileWanted(attempt, (_, tx) => storeTracking(tx, planId, { ...tracking, pending }))

  await reach('pushing')
  await pushBranch(gitDir, remote, { commit, branch, signal })
  await whileWanted(attempt, (locked, tx) => recordPush(tx, locked, pending))
}

/** Why the repository or git failed it, or null if it went through. Anything else is thrown. */
async function failureOf(attempt: Attempt): Promise<string | null> {
  try {
    await publishOnce(attempt)
    return null
  } catch (error) {
    attempt.signal.throwIfAborted()
    if (error instanceof RemoteError) return error.message
    if (error instanceof GitError) return failureMessage(error, attempt.job)
    throw error
  }
}

/** Fetches, takes in the repository's edits, commits and pushes. What the repository fails is tried once more. */
export function publishPlan(db: Database, job: JobNamed<'publish-plan'>, shutdown: AbortSignal): Promise<void> {
  let retriedAfter: string | null = null
  const ended = (failure: string | null): PublishEnded => ({
    type: 'publishEnded',
    jobId: job.jobId,
    retriedAfter,
    failure,
  })
  return doPlanJob(db, job, shutdown, {
    isWanted: (plan) => plan.publishing.job?.id === job.jobId,
    async run(_plan, { gitDir }, signal) {
      retriedAfter = await failureOf({ db, job, gitDir, signal, isRetry: false })
      return ended(retriedAfter === null ? null : await failureOf({ db, job, gitDir, signal, isRetry: true }))
    },
    failed: ended,
  })
}
