import type { SnapshotRequest } from '@/lib/repo/index/index-request'
import { threads } from './pool'

/** Indexes a commit off the event loop, and leaves it open for the drafts and gates that follow. */
export function indexInThread({ onProgress, signal, ...place }: SnapshotRequest): Promise<{ fileCount: number }> {
  return threads.use(place.indexDir, signal, (thread) => thread.call('open', { place }, { onProgress, signal }))
}
