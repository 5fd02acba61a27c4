import { readBlobs } from '@/lib/repo/git/read-blobs'
import type { Surroundings } from './check'

/** This reads every file, and a warning is not worth a degraded run. */
const LONGEST_SEARCH_MS = 2_000

/**
 * Those of some names that no searchable file holds, found in one pass over the repository. Where that takes too
 * long, none is known to be absent.
 */
export async function absentNames({ gitDir, snapshot }: Surroundings, names: string[]): Promise<string[]> {
  let absent = names.filter((name) => snapshot.definitionsOf(name).length === 0)
  if (absent.length === 0) return []
  const blobs = snapshot.files.filter(({ searchable }) => searchable).map(({ blob }) => blob)
  const signal = AbortSignal.timeout(LONGEST_SEARCH_MS)
  try {
    for await (const { content } of readBlobs(gitDir, blobs, { signal })) {
      absent = absent.filter((name) => !content?.includes(name))
      if (absent.length === 0) break
    }
    return absent
  } catch (error) {
    if (signal.aborted) return []
    throw error
  }
}
