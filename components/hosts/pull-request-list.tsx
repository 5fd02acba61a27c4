import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { OutsideFiles } from '@/components/tasks/outside-files'
import { isOpen, type PullRequest } from '@/lib/engine/hosts/pull-request'
import { HostProblem } from './host-problem'
import { PullRequestBadges, ResultBadge } from './pull-request-badges'
import { useHost } from './use-host'

function Row({ request }: { request: PullRequest }): ReactNode {
  const { send } = usePlan()
  const { number, name, title, url, verdict, outside, outsideCount } = request
  return (
    <li className="space-y-1.5 px-3 py-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <a
          href={url}
          target="_blank"
          rel="noreferrer"
          className="mr-auto min-w-0 font-medium wrap-anywhere hover:underline"
        >
          {title}
        </a>
        <PullRequestBadges request={request} />
        {verdict && <ResultBadge of="verdict" result={verdict.result} />}
      </div>
      {verdict && <p className="text-muted">{verdict.summary}</p>}
      <OutsideFiles
        source={name}
        files={outside}
        more={outsideCount - outside.length}
        onAccept={(paths) => void send({ type: 'acceptPullRequestFiles', number, paths })}
      />
    </li>
  )
}

export function PullRequestList(): ReactNode {
  const { pullRequests = [] } = usePlan().plan
  const host = useHost()
  if (pullRequests.length === 0) return null
  return (
    <>
      {pullRequests.some(isOpen) && <HostProblem host={host} />}
      <ul aria-label="Pull requests" className="divide-y rounded-lg border">
        {pullRequests.map((request) => (
          <Row key={request.number} request={request} />
        ))}
      </ul>
    </>
  )
}
