import { listBranchTips, type BranchTip } from '@/lib/repo/git/branch-tips'
import { GitError } from '@/lib/repo/git/git-error'
import { listTreeUpTo } from '@/lib/repo/git/list-tree'
import type { SnapshotRequest } from '@/lib/repo/index/index-request'
import { MOST_FILES, RepositoryTooLarge } from '@/lib/repo/open-corpus'
import { obtainCommit, updateClone } from '@/lib/repo/remote/clone'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { enqueue, type JobNamed } from '@/lib/server/core/jobs'
import { log } from '@/lib/server/core/log'
import { requestHostSync } from '@/lib/server/hosts/request-host-sync'
import { requestPlanSync } from '@/lib/server/publishing/tracking'
import { storeBranches } from '@/lib/server/repositories/branches'
import { cacheFolders } from '@/lib/server/repositories/ensure-clone'
import { findHead, type Head } from '@/lib/server/repositories/find-head'
import { storedRemote } from '@/lib/server/repositories/stored-remote'
import { SyncClaim } from '@/lib/server/repositories/sync-claim'
import { OutOfMemory } from '@/lib/worker/thread/memory'
import { threads } from '@/lib/worker/thread/pool'
import { findOmissions } from './find-omissions'
import { linkCommits } from './link-commits'

/** Indexes a commit off the event loop, and leaves it open for the drafts and gates that follow. */
export function indexInThread({ onProgress, signal, ...place }: SnapshotRequest): Promise<{ fileCount: number }> {
  return threads.use(place.indexDir, signal, (thread) => thread.call('open', { place }, { onProgress, signal }))
}

/** Drift is checked once the plans know their own commits, or after this long if that step is cut off. */
const LINKING_MS = 60_000

interface Fetched extends Head {
  fileCount: number
  hostKey: string | null
  branches: BranchTip[]
}

async function fetchAndIndex({ repository, report }: SyncClaim, signal: AbortSignal): Promise<Fetched> {
  const { gitDir, indexDir } = cacheFolders(repository.id)
  const remote = storedRemote(repository)
  remote.onHostKey = (hostKey) => (remote.hostKey = hostKey)
  await updateClone(gitDir, remote, { signal, onProgress: report })
  const head = await findHead(gitDir, repository, remote, signal)
  // A fetch that finds nothing new does not notice a clone that has lost files.
  await obtainCommit(gitDir, head.commit, () => remote, signal)

  const fileCount = (await listTreeUpTo(gitDir, head.commit, MOST_FILES, signal))?.length
  if (fileCount === undefined) throw new RemoteError('branch', new RepositoryTooLarge().message)
  if (head.commit !== repository.headCommit) {
    report({ step: 'files', done: 0, total: fileCount })
    await indexInThread({ gitDir, indexDir, commit: head.commit, signal, onProgress: report })
  }
  return { ...head, fileCount, hostKey: remote.hostKey, branches: await listBranchTips(gitDir, signal) }
}

async function recordSuccess(tx: Transaction, before: Repository, fetched: Fetched): Promise<void> {
  const { id, name, workspaceId } = before
  const { branch, commit, rewrittenFrom, fileCount, hostKey } = fetched
  await tx.repository.update({
    where: { id },
    data: {
      status: 'ready',
      error: null,
      problem: null,
      fetchedAt: new Date(),
      branch,
      headBranch: branch,
      headCommit: commit,
      fileCount,
      hostKey,
      ...(commit !== before.headCommit && { rewrittenFrom }),
    },
  })
  await storeBranches(tx, id, fetched.branches)
  if (rewrittenFrom !== null) {
    await recordAuditEvent(tx, {
      workspaceId,
      actor: null,
      type: 'repository.force-pushed',
      summary: `followed a force-push to ${branch} of ${name}`,
      details: { repositoryId: id, from: rewrittenFrom, to: commit },
    })
  }
  // Even if the head stood still: a gate that ran while it last moved has cited the commit before.
  if (before.headCommit !== null)
    await enqueue(tx, { name: 'check-drift', repositoryId: id }, new Date(Date.now() + LINKING_MS))
  await requestPlanSync(tx, id)
  await requestHostSync(tx, id)
}

async function recordFailure(tx: Transaction, { id, headCommit }: Repository, cause: unknown): Promise<void> {
  const isExplained = cause instanceof RemoteError || cause instanceof GitError || cause instanceof OutOfMemory
  if (!isExplained) log.error({ err: cause, repositoryId: id }, 'A repository could not be fetched and indexed')
  await tx.repository.update({
    where: { id },
    data: {
      status: headCommit === null ? 'failed' : 'ready',
      problem: cause instanceof RemoteError ? cause.problem : 'unknown',
      error: isExplained
        ? cause.message.replaceAll('\0', '')
        : 'Something went wrong while reading the repository. Fetch again; the server’s log has the details.',
    },
  })
}

/** Fetches every branch, indexes the chosen one and moves the head. A failure leaves the head where it was. */
export async function syncRepository(
  db: Database,
  job: JobNamed<'sync-repository'>,
  signal: AbortSignal,
): Promise<void> {
  const claim = await SyncClaim.take(db, job.repositoryId)
  if (!claim) return
  try {
    const fetched = await fetchAndIndex(claim, AbortSignal.any([signal, claim.signal]))
    await claim.finish((tx) => recordSuccess(tx, claim.repository, fetched))
  } catch (error) {
    // At shutdown the job goes back to the queue.
    if (signal.aborted) throw error
    await claim.finish((tx) => recordFailure(tx, claim.repository, error))
    return
  } finally {
    await claim.stopReporting()
  }
  await linkCommits(db, job.repositoryId, signal)
  if (claim.repository.headCommit !== null) await enqueue(db, { name: 'check-drift', repositoryId: job.repositoryId })
  await findOmissions(db, job.repositoryId, signal)
}
