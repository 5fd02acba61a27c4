import { isOpen } from '@/lib/engine/hosts/pull-request'
import { wantsPullRequest } from '@/lib/engine/hosts/owed-to-host'
import type { Decision } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import type { Transaction } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'

export const POSTING_IS_OFF =
  'Groundplan opens no pull request until an admin connects the repository’s code host and turns posting on.'

/** Edits come in bursts, and each puts the job off again. */
const SETTLE_MS = 1500

export async function requestHostSync(tx: Transaction, repositoryId: string): Promise<void> {
  if (await tx.codeHost.count({ where: { repositoryId } }))
    await enqueue(tx, { name: 'sync-host', repositoryId, reads: true })
}

/** What a plan's change means for its pull requests and its ticket is worked out without asking the host for news. */
export async function tellHostOf(tx: Transaction, repositoryId: string, { plan, events }: Decision): Promise<void> {
  const asksForPullRequest = plan.publishing.pullRequest && events.some(({ type }) => type === 'publish.requested')
  if (asksForPullRequest && !(await tx.codeHost.count({ where: { repositoryId, posting: { not: 'off' } } })))
    refuse('conflict', POSTING_IS_OFF)
  if (wantsPullRequest(plan) || events.some(({ type }) => type === 'ticket.set'))
    await requestHostSync(tx, repositoryId)
  else if (events.length > 0 && plan.pullRequests?.some(isOpen))
    await enqueue(tx, { name: 'sync-host', repositoryId, reads: false }, new Date(Date.now() + SETTLE_MS))
}
