import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'

export const PULL_REQUEST_STATES = ['draft', 'open', 'merged', 'closed'] as const
export type PullRequestState = (typeof PULL_REQUEST_STATES)[number]

export const RESULTS = ['pending', 'passed', 'failed'] as const
export type CheckResult = (typeof RESULTS)[number]

/** How a pull request stands against its plan, which is what its commit status says. */
export interface Verdict {
  result: CheckResult
  summary: string
}

/** A pull request that names the plan, as its host last had it. */
export interface PullRequest {
  number: number
  /** As the host writes it: #12, or !12. */
  name: string
  title: string
  url: string
  branch: string
  state: PullRequestState
  /** Of every check but Groundplan's own. Null where there is none. */
  ci: CheckResult | null
  /** The rest is known only while it is open. */
  verdict: Verdict | null
  /** The tasks that it backs. */
  taskIds: string[]
  /** The first of the files that it changes and that the plan does not have. */
  outside: UnitFile[]
  outsideCount: number
}

export function isOpen({ state }: { state: PullRequestState }): boolean {
  return state === 'draft' || state === 'open'
}

/** Someone asked for a pull request, and the branch that it needs has been pushed. */
export function wantsPullRequest({ publishing: { pullRequest, job, last, failure } }: Plan): boolean {
  return pullRequest?.failure === null && job === null && failure === null && last !== null
}

/** What the code host has yet to be told, for finding such plans without loading them. */
export interface OwedToHost {
  pullRequest: boolean
  /** A ticket that does not link back. */
  ticket: string | null
}

export function owedToHost(plan: Plan): OwedToHost {
  const { ticket, status } = plan
  return {
    pullRequest: wantsPullRequest(plan),
    ticket: ticket && !ticket.linksBack && status === 'open' ? ticket.url : null,
  }
}
