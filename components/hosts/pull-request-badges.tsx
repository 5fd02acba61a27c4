import {
  Check,
  CircleDashed,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  X,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import { isOpen, type CheckResult, type PullRequest, type PullRequestState } from '@/lib/engine/hosts/pull-request'

const STATE_LOOKS: Record<PullRequestState, [LucideIcon, Tone]> = {
  draft: [GitPullRequestDraft, 'neutral'],
  open: [GitPullRequest, 'accent'],
  merged: [GitMerge, 'good'],
  closed: [GitPullRequestClosed, 'neutral'],
}

const RESULT_LOOKS: Record<CheckResult, { icon: LucideIcon; tone: Tone; ci: string; verdict: string }> = {
  pending: { icon: CircleDashed, tone: 'neutral', ci: 'CI running', verdict: 'Waits for the plan' },
  passed: { icon: Check, tone: 'good', ci: 'CI passed', verdict: 'Matches the plan' },
  failed: { icon: X, tone: 'bad', ci: 'CI failed', verdict: 'Differs from the plan' },
}

export function ResultBadge({ of, result }: { of: 'ci' | 'verdict'; result: CheckResult }): ReactNode {
  const { icon, tone, [of]: words } = RESULT_LOOKS[result]
  return (
    <Badge icon={icon} tone={tone}>
      {words}
    </Badge>
  )
}

type Shown = Pick<PullRequest, 'name' | 'state' | 'ci' | 'verdict'>

/** Its name and state, and its CI result. */
export function PullRequestBadges({ request: { name, state, ci } }: { request: Shown }): ReactNode {
  const [icon, tone] = STATE_LOOKS[state]
  return (
    <>
      <Badge icon={icon} tone={tone} title="Pull request">
        {name} {state}
      </Badge>
      {ci && <ResultBadge of="ci" result={ci} />}
    </>
  )
}

/** Where there is room for few: the open ones, or else the latest that was merged, or else the latest. */
export function foremost<Request extends Shown>(requests: Request[] = []): Request[] {
  const open = requests.filter(isOpen)
  const merged = requests.filter(({ state }) => state === 'merged')
  return open.length > 0 ? open.slice(0, 2) : [...merged, ...requests].slice(0, 1)
}

export function CardPullRequests({ requests }: { requests: Shown[] | undefined }): ReactNode {
  const shown = foremost(requests)
  return (
    <>
      {shown.map((request) => (
        <PullRequestBadges key={request.name} request={request} />
      ))}
      {shown.some(({ verdict }) => verdict?.result === 'failed') && <ResultBadge of="verdict" result="failed" />}
    </>
  )
}
