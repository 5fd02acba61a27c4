import type { ReactNode } from 'react'
import { MatchLine } from '@/components/search/match-line'
import { matchLink } from '@/components/search/match-link'
import { Link } from '@/components/ui/link'
import { LinkProgress } from '@/components/ui/link-progress'
import { Elapsed, Time } from '@/components/ui/time'
import { Facts, Outline, Progress, Step, WaitsFor, type Card, type CardSetting } from './card-parts'
import { OwnerMark, PriorityMark } from './marks'

interface Props {
  plan: Card
  setting: CardSetting
}

export function PlanCard({ plan, setting: { workspace, today, namesRepository } }: Props): ReactNode {
  return (
    <Link
      data-arrows="plan"
      href={matchLink(workspace, plan)}
      className="block space-y-1.5 rounded-lg border bg-raised p-2.5 hover:border-line-strong"
    >
      <LinkProgress />
      <div className="flex items-center gap-1.5">
        <span className="mr-auto shrink-0 font-mono text-xs text-muted">{plan.key}</span>
        <PriorityMark priority={plan.priority} />
        <OwnerMark owner={plan.owner} />
      </div>
      <div>
        <p className="line-clamp-3 font-medium wrap-anywhere">{plan.title}</p>
        <Outline plan={plan} namesRepository={namesRepository} />
      </div>
      <MatchLine match={plan.match} className="line-clamp-3" />
      <div className="flex flex-wrap gap-1 empty:hidden">
        <Facts plan={plan} today={today} />
      </div>
      <Progress plan={plan} />
      <WaitsFor plan={plan} />
      <div className="flex flex-wrap items-center justify-between gap-x-2 text-xs text-muted">
        <Step plan={plan} />
        <span className="whitespace-nowrap">
          <Elapsed since={plan.createdAt} isShort /> old
        </span>
      </div>
    </Link>
  )
}

export function PlanRow({ plan, setting: { workspace, today, namesRepository } }: Props): ReactNode {
  return (
    <Link
      data-arrows="plan"
      href={matchLink(workspace, plan)}
      className="flex min-h-11 flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-1.5 -outline-offset-2 hover:bg-hover max-sm:py-2.5"
    >
      <LinkProgress />
      <span className="w-3.5 max-sm:empty:hidden">
        <PriorityMark priority={plan.priority} />
      </span>
      <span className="font-mono text-xs text-muted">{plan.key}</span>
      <div className="min-w-0 max-sm:-order-2 max-sm:basis-[calc(100%-2.25rem)] sm:min-w-48 sm:flex-1">
        <p className="truncate font-medium">{plan.title}</p>
        <div className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5 empty:hidden">
          <Outline plan={plan} namesRepository={namesRepository} />
          <Facts plan={plan} today={today} />
        </div>
        <MatchLine match={plan.match} className="truncate" />
      </div>
      <div className="empty:hidden max-sm:order-last max-sm:basis-full sm:w-60">
        <Progress plan={plan} />
        <WaitsFor plan={plan} />
      </div>
      <Step plan={plan} className="sm:w-30" />
      <span className="flex max-sm:-order-1">
        <OwnerMark owner={plan.owner} />
      </span>
      <Time at={plan.updatedAt} className="w-20 text-right text-xs text-muted max-sm:hidden" />
    </Link>
  )
}
