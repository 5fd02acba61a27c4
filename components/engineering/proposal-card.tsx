import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { DecisionCard } from './decision-card'

/** The inbox's card: the decisions that still wait, each with its grounds. */
export function ProposalCard(): ReactNode {
  const open = usePlan().plan.engineering?.decisions.filter(({ verdict }) => !verdict) ?? []
  return (
    <div className="divide-y">
      {open.map((decision) => (
        <DecisionCard key={decision.number} decision={decision} />
      ))}
    </div>
  )
}
