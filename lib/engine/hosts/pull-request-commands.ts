import { z } from 'zod'
import { unitFileSchema } from '@/lib/engine/artifacts/design'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { acceptFiles } from '@/lib/engine/tasks/commit-commands'
import { isOpen, type PullRequest, type PullRequestState } from './pull-request'

/** Every pull request that names the plan now, newest first. */
export interface PullRequestsRead {
  type: 'pullRequestsRead'
  pullRequests: PullRequest[]
}

/** The pull request that a publish asked for is there, or why the host would not open it. */
export interface PullRequestOpened {
  type: 'pullRequestOpened'
  failure: string | null
}

export type PullRequestReport = PullRequestsRead | PullRequestOpened

const NEWS: Record<PullRequestState, string> = {
  draft: 'is a draft',
  open: 'is open',
  merged: 'was merged',
  closed: 'was closed without a merge',
}

export const pullRequestReportHandlers = {
  pullRequestsRead(turn: Turn, { pullRequests }: PullRequestsRead): void {
    for (const { number, name, state, url } of pullRequests.toReversed()) {
      if (turn.plan.pullRequests?.some((known) => known.number === number && known.state === state)) continue
      record(turn, `pull-request.${state}`, `found that the pull request ${name} ${NEWS[state]}`, { number, url })
    }
    turn.plan.pullRequests = pullRequests
  },

  pullRequestOpened(turn: Turn, { failure }: PullRequestOpened): void {
    const { publishing } = turn.plan
    if (!publishing.pullRequest) return
    if (failure === null) {
      delete publishing.pullRequest
      return
    }
    publishing.pullRequest = { failure }
    record(turn, 'pull-request.refused', `could not open a pull request. ${failure}`)
  },
}

export const pullRequestCommandSchemas = [
  z.object({
    type: z.literal('acceptPullRequestFiles'),
    number: z.int().positive(),
    paths: z.array(unitFileSchema.shape.path).min(1),
  }),
] as const

export const pullRequestHandlers: Handlers<typeof pullRequestCommandSchemas> = {
  acceptPullRequestFiles(turn, { number, paths }) {
    const { plan } = turn
    const request = plan.pullRequests?.find((each) => each.number === number && isOpen(each))
    if (!request) refuse('stale', 'That pull request is no longer open.')
    const files = request.outside.filter(({ path }) => paths.includes(path))
    acceptFiles(turn, request.taskIds, files, { pullRequest: number })
    request.outside = request.outside.filter((file) => !files.includes(file))
    request.outsideCount -= files.length
  },
}
