import { createHash } from 'node:crypto'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Published } from '@/lib/engine/publishing/publish-reports'
import { withLineFeeds } from '@/lib/formats/publishing/parts'
import { sharedEdits } from '@/lib/formats/publishing/shared-edits'
import type { TrackedFile } from '@/lib/formats/publishing/tracked-file'
import type { Transaction } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { enqueue } from '@/lib/server/core/jobs'

/** A commit that is about to be pushed, and all that holds once it is. */
export interface PendingPush {
  report: Published
  files: TrackedFile[]
  sharedDigest: string
  gatePassed: boolean
  hashes: { path: string; hash: string; hasOtherEdits: boolean }[]
}

export interface Tracking {
  files: TrackedFile[]
  /** Tells whether the indexes and learnings have something new. */
  sharedDigest: string
  /** The two tips that were read last. */
  readAt: string
  /** Stored before the push, because one that is cut off may still have landed. */
  pending: PendingPush | null
}

export function contentHash(text: string): string {
  return createHash('sha256').update(withLineFeeds(text)).digest('hex')
}

export function sharedDigest(plan: Plan): string {
  return contentHash(JSON.stringify(sharedEdits(plan).map(({ path, edit }) => [path, edit(null).content])))
}

export async function loadTracking(db: Transaction, planId: string): Promise<Tracking & { version: number }> {
  const row = await db.planTracking.findUnique({ where: { planId } })
  if (!row) return { files: [], sharedDigest: '', readAt: '', pending: null, version: 0 }
  return { ...(row.state as unknown as Tracking), version: row.version }
}

/** The caller holds the plan's lock. */
export async function storeTracking(tx: Transaction, planId: string, tracking: Tracking): Promise<void> {
  const state = storable({ ...tracking, version: undefined })
  await tx.planTracking.upsert({
    where: { planId },
    create: { planId, state, version: 1 },
    update: { state, version: { increment: 1 } },
    select: { planId: true },
  })
}

/** The open plans of a repository that have files there, or may have. */
export async function trackedPlanIds(db: Transaction, repositoryId: string): Promise<string[]> {
  const where = { plan: { repositoryId, status: 'open' } }
  return (await db.planTracking.findMany({ where, select: { planId: true } })).map(({ planId }) => planId)
}

export async function requestPlanSync(tx: Transaction, repositoryId: string): Promise<void> {
  if ((await trackedPlanIds(tx, repositoryId)).length > 0) await enqueue(tx, { name: 'read-back', repositoryId })
}
