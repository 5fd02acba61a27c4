import { countOf } from '@/lib/text/wording'
import {
  formatMatchCount,
  SOURCE_NAMES,
  type ConfidenceReason,
  type Evidence,
  type Findings,
  type SourceResult,
} from './evidence'
import type { Confidence, GroundingTier } from './gate'

const RANK: Record<Confidence, number> = { LOW: 0, MEDIUM: 1, HIGH: 2 }
const CONFIDENCE_OF_FIT = { good: 'HIGH', doubtful: 'MEDIUM', poor: 'LOW' } as const
const MATCHES_FOR_HIGH = 3
const MATCH_NOUNS = { repo: 'relevant file', history: 'relevant commit', web: 'web result' } as const

export interface Timing {
  tier: GroundingTier
  durationMs: number
  softMs: number
  hardMs: number
  /** It was stopped at the hard limit. */
  timedOut: boolean
}

function confidenceOf({ source, status, matches }: SourceResult): Confidence {
  if (status !== 'used' || matches === 0) return 'LOW'
  return source !== 'web' && matches >= MATCHES_FOR_HIGH ? 'HIGH' : 'MEDIUM'
}

function describeMatches({ source, matches }: SourceResult): string {
  return `${formatMatchCount(matches)} ${MATCH_NOUNS[source]}${matches === 1 ? '' : 's'}`
}

export function describeNewGround({ attachPoints }: NonNullable<Findings['newGround']>): string {
  return attachPoints.length > 0
    ? 'Nothing like this exists yet, but the design has a real place to attach.'
    : 'The repository has no code yet, so there is nothing to conflict with.'
}

/** Matches for the request say nothing of a design, so where there is one its fit takes their place. */
function basisOf({ sources, newGround, review }: Findings): ConfidenceReason {
  const basis = (confidence: Confidence, text: string): ConfidenceReason => ({ kind: 'basis', confidence, text })
  const matched = sources.filter((source) => confidenceOf(source) !== 'LOW')
  if (newGround) return basis('MEDIUM', describeNewGround(newGround))
  if (review) return basis(CONFIDENCE_OF_FIT[review.fit], review.summary)
  if (matched.length === 0) {
    return sources.some(({ status }) => status === 'used')
      ? basis('LOW', 'Nothing relevant was found. Sharing a word does not count as a match.')
      : basis('LOW', 'No source could be searched.')
  }
  const found = `Found ${matched.map(describeMatches).join(', ')}.`
  if (matched.some((source) => confidenceOf(source) === 'HIGH')) return basis('HIGH', found)
  return basis('MEDIUM', `${found} High confidence needs at least three related files or commits.`)
}

function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toPrecision(3))} s`
}

/** Why the result is degraded, if it is. */
function degradations({ sources }: Findings, timing: Timing): string[] {
  if (timing.timedOut)
    return [`The check was stopped at its limit of ${seconds(timing.hardMs)}. This result is partial.`]
  const failed = sources.filter(({ status }) => status === 'failed')
  if (!sources.some(({ status }) => status === 'used')) return ['Run the check again once the cause is mended.']
  return [
    ...(timing.durationMs > timing.softMs ? [`The check was slow: it took over ${seconds(timing.softMs)}.`] : []),
    ...failed.map(({ source }) => `The ${SOURCE_NAMES[source].toLowerCase()} search failed.`),
  ]
}

/** Takes the design's fit or the best of a run's sources, then applies each cap with its reason. */
export function judge(findings: Findings, timing: Timing): Evidence {
  const { sources, claims, review } = findings
  const refutedClaims = claims?.filter(({ status }) => status === 'refuted').length ?? 0
  const degraded = degradations(findings, timing)
  const cap = (confidence: Confidence, text: string): ConfidenceReason => ({ kind: 'cap', confidence, text })
  const hasGround = findings.newGround !== null && refutedClaims === 0 && claims?.length !== 0
  const settled = { ...findings, newGround: hasGround ? findings.newGround : null }

  const reasons = [basisOf(settled), ...[...degraded, ...(findings.doubts ?? [])].map((text) => cap('MEDIUM', text))]
  const contradictions = review?.contradictions.length ?? 0
  if (contradictions > 0) reasons.push(cap('MEDIUM', `The design has ${countOf(contradictions, 'contradiction')}.`))
  if (refutedClaims > 0) {
    const verb = refutedClaims === 1 ? 'does' : 'do'
    reasons.push(cap('LOW', `${countOf(refutedClaims, 'path')} in the Design ${verb} not fit the repository.`))
  }
  if (claims?.length === 0) reasons.push(cap('LOW', 'The design names no paths. Add the files that each unit changes.'))

  const matched = sources.filter((source) => confidenceOf(source) !== 'LOW')
  return {
    ...settled,
    tier: timing.tier,
    durationMs: Math.round(timing.durationMs),
    reasons,
    verdict: {
      commit: findings.commit,
      confidence: reasons.map((reason) => reason.confidence).reduce((a, b) => (RANK[b] < RANK[a] ? b : a)),
      degraded: degraded.length > 0,
      timedOut: timing.timedOut,
      newGround: hasGround,
      allSourcesFailed: !sources.some(({ status }) => status === 'used'),
      // A place to attach, and a design that fits, are things found in the repository.
      onlyWebMatched:
        !hasGround &&
        (review?.fit ?? 'poor') === 'poor' &&
        matched.length > 0 &&
        matched.every(({ source }) => source === 'web'),
      refutedClaims,
    },
  }
}
