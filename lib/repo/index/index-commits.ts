import { join } from 'node:path'
import { isPublishedPlan } from '@/lib/repo/files/classify'
import { readCommits, type CommitRecord, type FileChange } from '@/lib/repo/git/read-commits'
import { Collection } from './collection'
import type { SnapshotRequest } from './index-request'
import type { SegmentBuilder } from './segment-builder'
import { openSegments, type AddDocument } from './segment-store'

export interface CommitSummary {
  subject: string
  /** In seconds since 1970. */
  time: number
  changes: FileChange[]
}

const COMMITS_PER_READ = 1000
const LONGEST_SUBJECT = 300
const LONGEST_BODY = 1500
const TRAILER = /^[\w-]+-(?:by|id|on): .*$/gim

function addCommit(builder: SegmentBuilder<CommitSummary>, { id, time, message, changes }: CommitRecord): void {
  const subject = (message.split('\n', 1)[0] ?? '').trim().slice(0, LONGEST_SUBJECT)
  builder.startDocument(id, { subject, time, changes })
  if (changes.length > 0 && changes.every(({ path }) => isPublishedPlan(path))) return
  builder.startChunk(1)
  // The subject counts twice.
  builder.addText(subject, { phrases: true })
  builder.addText(message.slice(0, subject.length + LONGEST_BODY).replace(TRAILER, ''), { phrases: true })
}

async function* readInBatches(
  { gitDir, signal, onProgress }: SnapshotRequest,
  ids: readonly string[],
): AsyncGenerator<AddDocument<CommitSummary>> {
  for (let done = 0; done < ids.length; done += COMMITS_PER_READ) {
    onProgress?.({ step: 'history', done, total: ids.length })
    const commits = await readCommits(gitDir, ids.slice(done, done + COMMITS_PER_READ), signal)
    for (const commit of commits) yield (builder) => addCommit(builder, commit)
  }
  onProgress?.({ step: 'history', done: ids.length, total: ids.length })
}

/** Indexes the commits that the cache has not seen, and returns all of them in the order given. */
export async function indexCommits(
  request: SnapshotRequest,
  ids: readonly string[],
): Promise<Collection<CommitSummary>> {
  const folder = join(request.indexDir, 'commits')
  return new Collection(ids, await openSegments(folder, ids, (missing) => readInBatches(request, missing)))
}
