import type { Findings, SourceId, SourceResult } from '@/lib/engine/gates/evidence'
import type { GroundingTier } from '@/lib/engine/gates/gate'

const SOURCES: SourceId[] = ['repo', 'history', 'web']
const QUICK = 'A quick check reads only the repository.'

/** The sources that a tier leaves out, and why. */
export const LEFT_OUT: Record<GroundingTier, Partial<Record<SourceId, string>>> = {
  light: { history: QUICK, web: QUICK },
  mini: { web: 'This check reads only the repository and its history.' },
  standard: { history: 'History is searched again by the Final check.' },
  full: {},
}

export function notUsed(source: SourceId, status: 'skipped' | 'failed', reason: string): SourceResult {
  return { source, status, reason, query: null, matches: 0, durationMs: 0 }
}

/** A run that has found nothing: each source of its tier has failed for `reason`, until it says otherwise. */
export function blankFindings(tier: GroundingTier, commit: string | null, reason: string): Findings {
  return {
    commit,
    sources: SOURCES.map((source) => {
      const leftOut = LEFT_OUT[tier][source]
      return leftOut ? notUsed(source, 'skipped', leftOut) : notUsed(source, 'failed', reason)
    }),
    files: [],
    closest: [],
    commits: [],
    plans: [],
    web: [],
    sharpen: [],
    claims: null,
    warnings: [],
    newGround: null,
    impact: null,
  }
}

/** A source's reason for as long as it has not finished, and so the one that a stopped run is left with. */
export const UNFINISHED = 'It had not finished when the time limit was reached.'
