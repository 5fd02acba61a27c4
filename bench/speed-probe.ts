// One timed run in a process of its own, so that its memory is its own and its code starts cold.
import { once } from 'node:events'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'

export interface ProbeRequest {
  gitDir: string
  indexDir: string
  /** Opened in turn. */
  commits: string[]
  /** Asked of the last commit. */
  queries: string[]
}

export interface ProbeResult {
  files: number
  openMs: number[]
  queryMs: number[]
  peakMegabytes: number
}

const [{ gitDir, indexDir, commits, queries }] = (await once(process, 'message')) as [ProbeRequest]
const openMs: number[] = []
let snapshot: Snapshot | undefined
for (const commit of commits) {
  const start = performance.now()
  snapshot = await openSnapshot({ gitDir, commit, indexDir })
  openMs.push(performance.now() - start)
}

function timeQuery(query: string): number {
  const start = performance.now()
  snapshot?.locate(query)
  return performance.now() - start
}

// The first pass warms the code. Only the last query is remembered, so the second pass does all the work again.
queries.forEach(timeQuery)
timeQuery('')
const result: ProbeResult = {
  files: snapshot?.files.length ?? 0,
  openMs,
  queryMs: queries.map(timeQuery),
  peakMegabytes: process.resourceUsage().maxRSS / 1024,
}
process.send?.(result, () => process.disconnect())
