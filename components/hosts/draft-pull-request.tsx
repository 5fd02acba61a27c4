import { GitPullRequestDraft } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { audienceOf } from '@/lib/engine/hosts/code-host'
import { isOpen } from '@/lib/engine/hosts/pull-request'
import { wantsPullRequest } from '@/lib/engine/hosts/owed-to-host'
import { branchOf } from '@/lib/engine/publishing/publishing'
import { HostProblem } from './host-problem'
import { PullRequestBadges } from './pull-request-badges'
import { useHost } from './use-host'

/** The pull request of the plan's own branch, or the offer to publish with one. */
export function DraftPullRequest({ disabled }: { disabled: boolean }): ReactNode {
  const { plan, isMember, send } = usePlan()
  const host = useHost()
  const { job, pullRequest } = plan.publishing
  const own = plan.pullRequests?.find((request) => isOpen(request) && request.branch === branchOf(plan))
  if (own) {
    return (
      <p className="flex flex-wrap items-center gap-1.5">
        <a
          href={own.url}
          target="_blank"
          rel="noreferrer"
          className="min-w-0 wrap-anywhere text-accent hover:underline"
        >
          {own.title}
        </a>
        <PullRequestBadges request={own} />
      </p>
    )
  }
  if (!host || !isMember || job) return null
  if (wantsPullRequest(plan))
    return host.problem ? <HostProblem host={host} /> : <p role="status">Opening a pull request on {host.name}…</p>
  if (host.posting === 'off')
    return <p className="text-muted">An admin can let Groundplan open pull requests, in the repository’s settings.</p>
  return (
    <div className="space-y-1.5">
      {pullRequest?.failure && (
        <Notice tone="bad" title="The branch is published, but has no pull request">
          {pullRequest.failure}
        </Notice>
      )}
      <Button
        icon={GitPullRequestDraft}
        disabled={disabled}
        onClick={() => void send({ type: 'publish', pullRequest: true })}
      >
        Publish and open a draft pull request
      </Button>
      <p className="text-xs text-muted">It holds the plan’s summary. {audienceOf(host.kind, host.visibility)}</p>
    </div>
  )
}
