import { formatMatchCount, type Evidence, type SourceId } from '@/lib/engine/gates/evidence'

export const ROWS = 'divide-y overflow-hidden rounded-lg border'

/** "4", or "The best 10 of 100+" when the list is cut. */
export function listedOf({ sources }: Evidence, id: SourceId, listed: number): string {
  const matches = sources.find(({ source }) => source === id)?.matches ?? listed
  return matches > listed ? `The best ${listed} of ${formatMatchCount(matches)}` : String(listed)
}
