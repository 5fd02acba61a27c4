import type { UnitFile } from '@/lib/engine/artifacts/design'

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

/** A failure outweighs a wait, and a wait a pass. */
export function gravest(results: CheckResult[]): CheckResult | null {
  return (['failed', 'pending', 'passed'] as const).find((result) => results.includes(result)) ?? null
}
