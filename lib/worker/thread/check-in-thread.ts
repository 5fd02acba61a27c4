import type { Citation } from '@/lib/engine/artifacts/citation'
import { judge } from '@/lib/engine/gates/confidence'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { TIME_LIMITS } from '@/lib/engine/gates/gate'
import type { Conventions } from '@/lib/engine/tasks/conventions'
import { blankFindings, UNFINISHED } from '@/lib/grounding/blank-findings'
import type { Check } from '@/lib/grounding/check'
import type { WebProvider } from '@/lib/server/providers/web-search'
import { threads } from './pool'
import type { SnapshotPlace } from './protocol'

export interface CheckRequest {
  place: SnapshotPlace
  check: Check
  web: WebProvider | null
  timeLimitFactor: number
  signal: AbortSignal
  /** The repository is indexed, and the clock is about to start. */
  onReady?: () => Promise<void>
}

export interface CheckResult {
  evidence: Evidence
  citations: { unitId: string; citation: Citation }[]
  conventions?: Conventions
}

/** Runs a check under its tier's time limits. At the hard limit the thread is ended, and what it had found is judged. */
export function checkInThread(request: CheckRequest): Promise<CheckResult> {
  const { place, check, web, timeLimitFactor, signal } = request
  const { tier } = check
  const softMs = TIME_LIMITS[tier].softMs * timeLimitFactor
  const hardMs = TIME_LIMITS[tier].hardMs * timeLimitFactor

  return threads.use(place.indexDir, signal, async (thread) => {
    await thread.call('open', { place }, { signal })
    await request.onReady?.()

    let findings = blankFindings(tier, place.commit, UNFINISHED)
    const started = performance.now()
    const judged = (timedOut: boolean): Evidence =>
      judge(findings, { tier, softMs, hardMs, timedOut, durationMs: performance.now() - started })
    const hardLimit = new AbortController()
    const timer = setTimeout(() => hardLimit.abort(), hardMs)
    try {
      const outcome = await thread.call(
        'check',
        { place, check, web },
        { signal: AbortSignal.any([signal, hardLimit.signal]), onProgress: (soFar) => (findings = soFar) },
      )
      findings = outcome.findings
      return { evidence: judged(false), citations: outcome.citations, conventions: outcome.conventions }
    } catch (error) {
      if (signal.aborted || !hardLimit.signal.aborted) throw error
      return { evidence: judged(true), citations: [] }
    } finally {
      clearTimeout(timer)
    }
  })
}
