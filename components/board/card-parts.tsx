import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { CollisionBadge } from '@/components/collisions/collision-badge'
import { CardPullRequests } from '@/components/hosts/pull-request-badges'
import { STANDING_LOOK } from '@/components/plan/gates/standing-look'
import { LevelBadge, levelName } from '@/components/plan/level-badge'
import { Badge, type Tone } from '@/components/ui/badge'
import { ProgressBar } from '@/components/ui/loading'
import { GATE_RULES } from '@/lib/engine/gates/gate'
import { PHASE_NAMES } from '@/lib/engine/plan/phases'
import { capitalised, countOf } from '@/lib/text/wording'
import { TargetMark } from './marks'
import { WaitLength } from './waiting'

export type Column = ReadOutput<'board'>['columns'][number]
export type Card = Column['plans'][number]

/** What is the same for every card. */
export interface CardSetting {
  workspace: string
  today: string
  namesRepository: boolean
}

interface Props {
  plan: Card
  className?: string
}

const DOT_COLOURS: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
}

/** The four gates, and the step that the plan is at. */
export function Step({ plan, className }: Props): ReactNode {
  return (
    <span className={clsx('flex shrink-0 items-center gap-0.5 text-xs text-muted', className)}>
      {plan.gates.map(({ gate, kind, label }) => {
        const { icon: Icon, tone } = STANDING_LOOK[kind]
        const text = `${GATE_RULES[gate].name}: ${label}`
        return (
          <span key={gate} role="img" aria-label={text} title={text}>
            <Icon aria-hidden className={clsx('size-3.5', DOT_COLOURS[tone])} />
          </span>
        )
      })}
      <span className="ml-1">{PHASE_NAMES[plan.phase]}</span>
    </span>
  )
}

/** Its repository, where there are several, any target branch, and its complexity. */
export function Outline({
  plan: { repository, targetBranch, complexity },
  namesRepository,
}: Props & { namesRepository: boolean }): ReactNode {
  const parts = [
    namesRepository && repository,
    targetBranch && `For ${targetBranch}`,
    complexity && `${levelName(complexity.level)} complexity`,
  ].filter(Boolean)
  return parts.length > 0 && <p className="text-xs wrap-anywhere text-muted">{parts.join(' · ')}</p>
}

/** The chips: only what is worth a second look. */
export function Facts({ plan, today }: Props & { today: string }): ReactNode {
  const { status, risk, drifted, collision, columnId } = plan
  return (
    <>
      {status !== 'open' && status !== columnId && <Badge>{capitalised(status)}</Badge>}
      <TargetMark plan={plan} today={today} />
      {(risk === 'HIGH' || risk === 'CRITICAL') && <LevelBadge level={risk} of="risk" />}
      {drifted && <Badge tone="warn">Code changed</Badge>}
      <CollisionBadge collision={collision} />
      <CardPullRequests requests={plan.pullRequests} />
    </>
  )
}

export function Progress({ plan: { tasks } }: Props): ReactNode {
  if (!tasks) return null
  const { done, backed, total } = tasks
  return (
    <div className="text-xs text-muted tabular-nums">
      <div className="flex items-center gap-2 whitespace-nowrap">
        {done} of {countOf(total, 'task')} done
        <ProgressBar label="Tasks done" share={done / total} className="min-w-0 flex-1" />
      </div>
      {backed !== done && <p>{backed === 0 ? 'No commit yet' : `${backed} with a commit`}</p>}
    </div>
  )
}

export function WaitsFor({ plan: { wait, waitsFor } }: Props): ReactNode {
  if (!wait) return waitsFor && <p className="text-xs text-muted">{waitsFor.text}</p>
  return (
    <div className="text-xs">
      <p className="font-medium text-warn">{wait.text}</p>
      <p className="wrap-anywhere text-muted">
        <WaitLength wait={wait} />
      </p>
    </div>
  )
}
