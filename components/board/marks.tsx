import { clsx } from 'clsx'
import { CalendarDays, CalendarX2, CircleUserRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { PLAN_PRIORITY_NAMES, type PlanPriority } from '@/lib/engine/board/priority'
import { dayInWords, isOverdue } from '@/lib/engine/board/target-date'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'

const FILLED_BARS = { high: 3, medium: 2, low: 1, none: 0 }

/** Each priority has a shape of its own: an exclamation mark, three to one bars, or dashes. */
export function PriorityIcon({ priority }: { priority: PlanPriority }): ReactNode {
  return (
    <svg
      aria-hidden
      viewBox="0 0 16 16"
      className={clsx('size-3.5 shrink-0 fill-current', priority === 'urgent' ? 'text-bad' : 'text-muted')}
    >
      {priority === 'urgent' ? (
        <>
          <rect x={1} y={1} width={14} height={14} rx={3} />
          <path d="M7 4h2v5H7zm0 6.5h2v2H7z" className="fill-raised" />
        </>
      ) : (
        [0, 1, 2].map((bar) => {
          const [y, height] = priority === 'none' ? [7, 2] : [9 - 3.5 * bar, 5 + 3.5 * bar]
          const opacity = bar < FILLED_BARS[priority] ? 1 : 0.3
          return <rect key={bar} x={1.5 + 5 * bar} y={y} width={3} height={height} rx={1} opacity={opacity} />
        })
      )}
    </svg>
  )
}

export function PriorityMark({ priority }: { priority: PlanPriority }): ReactNode {
  if (priority === 'none') return null
  const name = PLAN_PRIORITY_NAMES[priority]
  return (
    <span role="img" aria-label={name} title={name}>
      <PriorityIcon priority={priority} />
    </span>
  )
}

export function OwnerMark({ owner }: { owner: Person | null }): ReactNode {
  if (owner) return <Avatar name={owner.name} label={`Owner: ${owner.name}`} />
  return (
    <span role="img" aria-label="No owner" title="No owner" className="shrink-0">
      <CircleUserRound aria-hidden strokeWidth={1} strokeDasharray="2 2" className="size-6 text-muted" />
    </span>
  )
}

export function TargetMark({ plan, today }: { plan: Pick<Plan, 'status' | 'targetDate'>; today: string }): ReactNode {
  if (plan.targetDate === null) return null
  const isLate = isOverdue(plan, today)
  return (
    <Badge
      tone={isLate ? 'bad' : 'neutral'}
      icon={isLate ? CalendarX2 : CalendarDays}
      title={`Target date: ${dayInWords(plan.targetDate)}`}
    >
      {isLate ? 'Overdue' : 'Due'} <time dateTime={plan.targetDate}>{dayInWords(plan.targetDate, today)}</time>
    </Badge>
  )
}
