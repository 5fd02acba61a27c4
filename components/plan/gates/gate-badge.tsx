import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import type { GateId } from '@/lib/engine/gates/gate'
import { standingOf } from '@/lib/engine/gates/standing'
import { STANDING_LOOK } from './standing-look'

export function GateBadge({ gate, labelClassName }: { gate: GateId; labelClassName?: string }): ReactNode {
  const { plan, rules } = usePlan()
  const { kind, label } = standingOf(plan, gate, rules.policy)
  return (
    <Badge
      {...STANDING_LOOK[kind]}
      className={clsx('min-w-0 shrink! [&>svg]:shrink-0', kind === 'running' && '[&>svg]:animate-spin')}
    >
      <span className={clsx('truncate', labelClassName)}>{label}</span>
    </Badge>
  )
}
