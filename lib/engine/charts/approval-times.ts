export const APPROVAL_KINDS = ['review', 'sign-off', 'override'] as const
export type ApprovalKind = (typeof APPROVAL_KINDS)[number]

/** An entry of the audit log. `at` is in milliseconds. */
export interface LoggedEvent {
  planId: string
  type: string
  at: number
  actorName: string
  details: { reviewers?: string[]; reviewer?: string; justificationId?: string; selfApproved?: boolean; to?: string }
}

/** `plan` is no approval: it is the way from a plan's start to its first arrival at the Tasks step. */
export interface Span {
  kind: ApprovalKind | 'plan'
  endedAt: number
  ms: number
}

interface Meaning {
  /** The requests that it makes, each by a name that is unique in its plan. */
  opens?: string[]
  /** The requests that it ends. */
  ends?: string[]
  /** The request that it `grants`, if that is not the one that it ends. */
  answers?: string
  grants?: Span['kind'] | null
}

const reviewBy = (name = ''): string => `review ${name}`

const MEANINGS: Record<string, (event: LoggedEvent) => Meaning> = {
  'plan.created': () => ({ opens: ['plan'] }),
  'plan.advanced': ({ details }) => (details.to === 'complete' ? { ends: ['plan'], grants: 'plan' } : {}),
  'review.requested': ({ details }) => ({ opens: details.reviewers?.map((name) => reviewBy(name)) }),
  'review.approved': ({ actorName }) => ({ ends: [reviewBy(actorName)], grants: 'review' }),
  'review.changes-requested': ({ actorName }) => ({ ends: [reviewBy(actorName)] }),
  'review.declined': ({ actorName }) => ({ ends: [reviewBy(actorName)] }),
  'review.withdrawn': ({ details }) => ({ ends: [reviewBy(details.reviewer)] }),
  'sign-off.required': () => ({ opens: ['sign-off'] }),
  'sign-off.requested': () => ({ opens: ['sign-off'] }),
  'sign-off.given': ({ actorName, details }) => ({
    // One request can take the sign-offs of several code owners.
    answers: 'sign-off',
    ends: [reviewBy(actorName)],
    grants: details.selfApproved ? null : 'sign-off',
  }),
  'justification.requested': ({ details }) => ({ opens: [`override ${details.justificationId}`] }),
  'justification.approved': ({ details }) => ({
    ends: [`override ${details.justificationId}`],
    grants: details.selfApproved ? null : 'override',
  }),
}

export const TIMED_EVENTS = Object.keys(MEANINGS)

/** Pairs each approval with the latest request that it answers. The events must be in order. */
export function spansOf(events: LoggedEvent[]): Span[] {
  const askedAt = new Map<string, number>()
  return events.flatMap((event) => {
    const { planId, at } = event
    const { opens = [], ends = [], answers = ends[0], grants } = MEANINGS[event.type]?.(event) ?? {}
    const began = askedAt.get(`${planId} ${answers}`)
    for (const name of ends) askedAt.delete(`${planId} ${name}`)
    for (const name of opens) askedAt.set(`${planId} ${name}`, at)
    // Two servers' clocks may differ a little.
    return grants && began !== undefined ? { kind: grants, endedAt: at, ms: Math.max(0, at - began) } : []
  })
}

export interface Timing {
  count: number
  /** Null when there is nothing to measure. */
  medianMs: number | null
}

function timingOf(spans: Span[]): Timing {
  const sorted = spans.map(({ ms }) => ms).sort((one, other) => one - other)
  const [low, high] = [sorted[Math.ceil(sorted.length / 2) - 1], sorted[Math.floor(sorted.length / 2)]]
  return { count: sorted.length, medianMs: low === undefined || high === undefined ? null : (low + high) / 2 }
}

const HOUR_MS = 3_600_000
const BANDS = [
  { name: 'Under 1 hour', belowHours: 1 },
  { name: '1 to 4 hours', belowHours: 4 },
  { name: '4 to 24 hours', belowHours: 24 },
  { name: '1 to 3 days', belowHours: 72 },
  { name: '3 to 7 days', belowHours: 168 },
  { name: '7 days or more', belowHours: Infinity },
]

export interface ApprovalTimes extends Timing {
  bands: { name: string; count: number }[]
  kinds: (Timing & { kind: ApprovalKind })[]
  wholePlans: Timing
}

export function approvalTimes(spans: Span[]): ApprovalTimes {
  const approvals = spans.filter(({ kind }) => kind !== 'plan')
  const ofKind = (wanted: Span['kind']): Timing => timingOf(spans.filter(({ kind }) => kind === wanted))
  const bandsOf = approvals.map(({ ms }) => BANDS.find(({ belowHours }) => ms < belowHours * HOUR_MS))
  return {
    ...timingOf(approvals),
    bands: BANDS.map((band) => ({ name: band.name, count: bandsOf.filter((each) => each === band).length })),
    kinds: APPROVAL_KINDS.map((kind) => ({ kind, ...ofKind(kind) })),
    wholePlans: ofKind('plan'),
  }
}
