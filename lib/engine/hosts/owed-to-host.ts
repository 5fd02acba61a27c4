import type { Plan } from '@/lib/engine/plan/plan'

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
