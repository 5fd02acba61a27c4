import type { ReactNode } from 'react'
import { DecisionForm } from '@/components/plan/gates/decision-form'
import { Outcome, Reason } from '@/components/plan/gates/gate-banners'
import { RunEvidence } from '@/components/plan/gates/run-evidence'
import { usePlan } from '@/components/plan/plan-context'
import { Notice } from '@/components/ui/notice'
import { blockOf } from '@/lib/engine/gates/standing'
import { CardLayout, type CardProps } from './card-layout'

export function LapsedJustificationCard({ id }: CardProps): ReactNode {
  const justification = usePlan().plan.justifications.find((each) => each.id === id)
  return <CardLayout>{justification && <Outcome justification={justification} />}</CardLayout>
}

export function JustificationCard({ id }: CardProps): ReactNode {
  const { plan, rules, workspace, repositoryId } = usePlan()
  const justification = plan.justifications.find((each) => each.id === id)
  if (!justification) return null
  const gate = plan.gates[justification.gate]
  const evidence = (
    <>
      {gate.status !== 'checked' && (
        <Notice>
          {gate.last
            ? 'The check has not finished on the plan as it stands. This is an earlier result.'
            : 'The check has not run, so there is no evidence.'}
        </Notice>
      )}
      {gate.last && (
        <RunEvidence
          compact
          planId={plan.id}
          runId={gate.last.runId}
          workspace={workspace}
          repositoryId={repositoryId}
        />
      )}
    </>
  )
  return (
    <CardLayout evidence={evidence}>
      <p className="text-muted empty:hidden">{blockOf(plan, justification.gate, rules.policy)}</p>
      <Reason>{justification.reason}</Reason>
      <DecisionForm justification={justification} />
    </CardLayout>
  )
}
