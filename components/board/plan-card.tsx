import { clsx } from 'clsx'
import { GitCommitHorizontal } from 'lucide-react'
import { Link } from '@/components/ui/link'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { CollisionBadge } from '@/components/collisions/collision-badge'
import { useMembers } from '@/components/comments/use-members'
import { STANDING_LOOK } from '@/components/plan/gates/standing-look'
import { LevelBadge, levelName } from '@/components/plan/level-badge'
import { MatchLine } from '@/components/search/match-line'
import { matchLink } from '@/components/search/match-link'
import { Avatar } from '@/components/ui/avatar'
import { Badge, type Tone } from '@/components/ui/badge'
import { LinkProgress } from '@/components/ui/link-progress'
import { ProgressBar } from '@/components/ui/loading'
import { Time } from '@/components/ui/time'
import { capitalised } from '@/lib/text/wording'
import { GATE_RULES } from '@/lib/engine/gates/gate'

export type BoardColumn = ReadOutput<'board'>['columns'][number]

interface Props {
  workspace: string
  plan: BoardColumn['plans'][number]
  namesRepository: boolean
}

const SHOWN_PEOPLE = 2

const DOT_COLOURS: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
}

function GateDots({ plan }: Pick<Props, 'plan'>): ReactNode {
  return (
    <span className="flex shrink-0 gap-0.5">
      {plan.gates.map(({ gate, kind, label }) => {
        const { icon: Icon, tone } = STANDING_LOOK[kind]
        const text = `${GATE_RULES[gate].name}: ${label}`
        return (
          <span key={gate} role="img" aria-label={text} title={text}>
            <Icon aria-hidden className={clsx('size-3.5', DOT_COLOURS[tone])} />
          </span>
        )
      })}
    </span>
  )
}

/** By their names today: a plan keeps the name that someone first acted under, which may be a token's. */
function People({ plan }: Pick<Props, 'plan'>): ReactNode {
  const members = useMembers()
  const people = plan.people.map((person) => members.find(({ id }) => id === person.id) ?? person)
  const others = people.slice(SHOWN_PEOPLE).map(({ name }) => name)
  return (
    <span className="flex shrink-0 items-center gap-0.5">
      {people.slice(0, SHOWN_PEOPLE).map(({ id, name }) => (
        <Avatar key={id} name={name} />
      ))}
      {others.length > 0 && (
        <span title={others.join(', ')} className="pl-0.5 text-xs text-muted">
          +{others.length}
        </span>
      )}
    </span>
  )
}

function Complexity({ plan: { complexity }, className }: Pick<Props, 'plan'> & { className?: string }): ReactNode {
  return (
    <span className={clsx('text-xs text-muted', className)}>
      {complexity && `${levelName(complexity.level)} complexity`}
    </span>
  )
}

function Facts({ plan: { status, risk, drifted, collision } }: Pick<Props, 'plan'>): ReactNode {
  return (
    <>
      {status !== 'open' && <Badge>{capitalised(status)}</Badge>}
      {(risk === 'HIGH' || risk === 'CRITICAL') && <LevelBadge level={risk} of="risk" />}
      {drifted && <Badge tone="warn">Code changed</Badge>}
      <CollisionBadge collision={collision} />
    </>
  )
}

function Progress({ plan: { tasks }, className }: Pick<Props, 'plan'> & { className?: string }): ReactNode {
  if (!tasks) return null
  const backed = `${tasks.backed} backed by a commit`
  return (
    <div className={clsx('flex items-center gap-2 text-xs text-muted tabular-nums', className)}>
      <ProgressBar label="Tasks ticked" share={tasks.done / tasks.total} className="flex-1" />
      {tasks.done}/{tasks.total}
      <span role="img" aria-label={backed} title={backed} className="flex items-center gap-0.5">
        <GitCommitHorizontal aria-hidden className="size-3.5" />
        {tasks.backed}
      </span>
    </div>
  )
}

function WaitsFor({ plan: { waitsFor } }: Pick<Props, 'plan'>): ReactNode {
  return (
    waitsFor && (
      <p className={clsx('text-xs', waitsFor.urgent ? 'font-medium text-warn' : 'text-muted')}>{waitsFor.text}</p>
    )
  )
}

export function PlanCard({ workspace, plan, namesRepository }: Props): ReactNode {
  return (
    <Link
      data-arrows="plan"
      href={matchLink(workspace, plan)}
      className="block space-y-2 rounded-lg border bg-raised p-3 hover:border-line-strong"
    >
      <LinkProgress />
      <div className="flex items-center justify-between gap-2">
        <span className="truncate font-mono text-xs text-muted">{plan.key}</span>
        <People plan={plan} />
      </div>
      <div>
        <p className="line-clamp-3 font-medium wrap-anywhere">{plan.title}</p>
        {namesRepository && <p className="truncate text-xs text-muted">{plan.repository}</p>}
      </div>
      <MatchLine match={plan.match} className="line-clamp-3" />
      <div className="flex flex-wrap items-center justify-between gap-1">
        <GateDots plan={plan} />
        <Complexity plan={plan} />
      </div>
      <div className="flex flex-wrap gap-1 empty:hidden">
        <Facts plan={plan} />
      </div>
      <Progress plan={plan} />
      <WaitsFor plan={plan} />
    </Link>
  )
}

export function PlanRow({ workspace, plan, namesRepository }: Props): ReactNode {
  return (
    <Link
      data-arrows="plan"
      href={matchLink(workspace, plan)}
      className="flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-1.5 max-sm:py-2.5 -outline-offset-2 hover:bg-hover"
    >
      <LinkProgress />
      <span className="font-mono text-xs text-muted">{plan.key}</span>
      <GateDots plan={plan} />
      <div className="min-w-0 max-sm:-order-2 max-sm:basis-[calc(100%-5.25rem)] sm:min-w-48 sm:flex-1">
        <p className="truncate font-medium">{plan.title}</p>
        <MatchLine match={plan.match} className="truncate" />
      </div>
      <Facts plan={plan} />
      <div className="max-xl:empty:hidden xl:w-40">
        <WaitsFor plan={plan} />
      </div>
      <div className="w-32 max-xl:empty:hidden">
        <Progress plan={plan} />
      </div>
      <Complexity plan={plan} className="max-lg:hidden lg:w-28" />
      {namesRepository && <span className="max-w-32 truncate text-xs text-muted">{plan.repository}</span>}
      <span className="flex min-w-18 justify-end max-sm:-order-1">
        <People plan={plan} />
      </span>
      <Time at={plan.updatedAt} className="w-20 text-right text-xs text-muted max-sm:hidden" />
    </Link>
  )
}
