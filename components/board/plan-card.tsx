import { clsx } from 'clsx'
import { Link } from '@/components/ui/link'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { CollisionBadge } from '@/components/collisions/collision-badge'
import { STANDING_LOOK } from '@/components/plan/gates/standing-look'
import { LevelBadge, levelName } from '@/components/plan/level-badge'
import { MatchLine } from '@/components/search/match-line'
import { matchLink } from '@/components/search/match-link'
import { Avatar } from '@/components/ui/avatar'
import { Badge, type Tone } from '@/components/ui/badge'
import { LinkProgress } from '@/components/ui/link-progress'
import { ProgressBar } from '@/components/ui/loading'
import { Time } from '@/components/ui/time'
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

function People({ plan: { people } }: Pick<Props, 'plan'>): ReactNode {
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
      {status !== 'open' && <Badge>{status}</Badge>}
      {(risk === 'HIGH' || risk === 'CRITICAL') && <LevelBadge level={risk} of="risk" />}
      {drifted && <Badge tone="warn">code changed</Badge>}
      <CollisionBadge collision={collision} />
    </>
  )
}

function Progress({ plan: { tasks }, className }: Pick<Props, 'plan'> & { className?: string }): ReactNode {
  if (!tasks) return null
  return (
    <div className={clsx('flex items-center gap-2 text-xs text-muted tabular-nums', className)}>
      <ProgressBar label="Tasks done" share={tasks.done / tasks.total} className="flex-1" />
      {tasks.done}/{tasks.total}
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
      className="flex min-h-11 flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-2 -outline-offset-2 hover:bg-hover"
    >
      <LinkProgress />
      <span className="font-mono text-xs text-muted">{plan.key}</span>
      <GateDots plan={plan} />
      <div className="min-w-0 max-sm:order-first max-sm:basis-full sm:min-w-48 sm:flex-1">
        <p className="truncate font-medium">{plan.title}</p>
        <MatchLine match={plan.match} className="truncate" />
      </div>
      <WaitsFor plan={plan} />
      <Progress plan={plan} className="w-24" />
      <Facts plan={plan} />
      <Complexity plan={plan} className="max-lg:hidden lg:w-30" />
      {namesRepository && <span className="max-w-32 truncate text-xs text-muted">{plan.repository}</span>}
      <span className="flex justify-end max-sm:ml-auto sm:min-w-18">
        <People plan={plan} />
      </span>
      <Time at={plan.updatedAt} className="w-20 text-right text-xs text-muted max-sm:hidden" />
    </Link>
  )
}
