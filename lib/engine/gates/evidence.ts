import type { FileIntent } from '@/lib/engine/artifacts/design'
import type { Confidence, GroundingTier, Verdict } from './gate'
import type { DesignReview } from './review'

/** How many matches of one kind are listed. */
export const LISTED_MATCHES = 10
/** From this count on, it reads "100+". */
export const MANY_MATCHES = 100

export function formatMatchCount(count: number): string {
  return count >= MANY_MATCHES ? `${MANY_MATCHES}+` : String(count)
}

export type SourceId = 'repo' | 'history' | 'web'

export const SOURCE_NAMES: Record<SourceId, string> = { repo: 'Repository', history: 'History', web: 'Web' }

export interface SourceResult {
  source: SourceId
  status: 'used' | 'skipped' | 'failed'
  /** Why it was skipped or failed. */
  reason: string | null
  query: string | null
  /** Distinct relevant files, commits or pages, listed or not. Earlier plans are shown but never counted. */
  matches: number
  durationMs: number
}

export const MATCH_GROUPS = ['source', 'test', 'docs', 'config'] as const
export type MatchGroup = (typeof MATCH_GROUPS)[number]

export interface Excerpt {
  /** Counted from 1. */
  startLine: number
  lines: string[]
  /** `line` is a line number of the file; `from` and `to` are offsets in that line. */
  highlights: { line: number; from: number; to: number }[]
  definition: string | null
}

export interface FileMatch {
  path: string
  group: MatchGroup
  /** Why it matched, strongest first. */
  reasons: string[]
  excerpt: Excerpt | null
}

export interface CommitMatch {
  id: string
  subject: string
  date: string
  /** The first few of `fileCount`. */
  files: string[]
  fileCount: number
  reasons: string[]
}

export interface PlanMatch {
  key: string
  title: string
  reasons: string[]
}

export interface WebMatch {
  title: string
  url: string
  snippet: string
}

/** Replaces one file of a unit. A `to` of null removes it. */
export interface PathFix {
  unitId: string
  path: string
  intent: FileIntent
  to: { path: string; intent: FileIntent } | null
}

export interface Claim {
  unitId: string
  unitLabel: string
  /** As it was typed. */
  path: string
  intent: FileIntent
  status: 'holds' | 'fulfilled' | 'refuted'
  reason: string
  /** Best first. Only a refuted claim has any. */
  fixes: (PathFix & { why: string })[]
}

export interface Warning {
  kind: 'unknown-symbol' | 'unknown-term' | 'missing-pattern'
  /** The name or path that was not found. */
  subject: string
  message: string
}

/** Where a feature with no precedent can be joined to the code. */
export interface AttachPoint {
  path: string
  /** A `registry` imports many files like the new one. */
  kind: 'routes' | 'registry' | 'schema' | 'manifest' | 'configuration'
}

export interface ImpactedFile {
  path: string
  intent: FileIntent
  unitLabels: string[]
  exists: boolean
  /** Tests are not counted. `nearest` holds the first few direct importers. */
  importers: { direct: number; transitive: number; nearest: string[] }
  /** The first few of `testCount`. */
  tests: string[]
  testCount: number
  /** Files that usually change with it but are not in the plan. `share` is of this file's commits. */
  missingCompanions: { path: string; commits: number; share: number }[]
  /** Files of the plan that it imports. */
  imports: string[]
  owners: string[]
  risk: { level: 'LOW' | 'MEDIUM' | 'HIGH'; reasons: string[] }
}

export interface Impact {
  /** In the order of work: a file comes after those it imports, and after the units that its own depends on. */
  files: ImpactedFile[]
  /** Each counts distinct things. `planned` is above the length of `files` when that list is cut. `importers` are the direct ones. */
  total: {
    planned: number
    importers?: number
    dependents: number
    tests: number
    missingCompanions: number
    owners: number
  }
}

export interface ConfidenceReason {
  /** `basis` is the design's fit, or with no design what the sources gave; a `cap` holds the confidence at or below its own. */
  kind: 'basis' | 'cap'
  confidence: Confidence
  text: string
}

/** What a run has found so far. */
export interface Findings {
  commit: string | null
  /** The plan's target branch, if it is not the repository's own. */
  branch?: string
  sources: SourceResult[]
  files: FileMatch[]
  /** When no file matched: those that came closest. */
  closest: FileMatch[]
  commits: CommitMatch[]
  plans: PlanMatch[]
  web: WebMatch[]
  /** What would sharpen a vague request, or ground a design that matched nothing. */
  sharpen: string[]
  /** Null before the gate after Develop, and when the run ended before it read them. */
  claims: Claim[] | null
  /** Where the plan's own parts disagree. */
  doubts?: string[]
  /** From the Design's gate on. */
  review?: DesignReview
  warnings: Warning[]
  /** Set when the change has no precedent but a place to start. An empty repository needs no such place. */
  newGround: { attachPoints: AttachPoint[] } | null
  impact: Impact | null
}

/** All that one finished run found. Plain JSON. */
export interface Evidence extends Findings {
  tier: GroundingTier
  verdict: Verdict
  reasons: ConfidenceReason[]
  durationMs: number
}
