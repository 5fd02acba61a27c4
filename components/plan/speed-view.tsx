import type { ReactNode } from 'react'
import { ModelButton } from '@/components/llm/model-button'
import { Button } from '@/components/ui/button'
import { Skeleton } from '@/components/ui/loading'
import { openConflicts } from '@/lib/engine/discover/scope-commands'
import { assess } from '@/lib/engine/plan/assess'
import { nextStep } from '@/lib/engine/plan/next-step'
import { DomainQuestion } from './discover/domain-question'
import { RelatedPlans } from './discover/related-plans'
import { Conflicts } from './discover/requirements'
import { UndoButtons } from './editors/undo-buttons'
import { Units } from './editors/units'
import { TextSection } from './fields/text-section'
import { LevelBadge } from './level-badge'
import { usePlan } from './plan-context'
import { GuessNotice, Precedents } from './precedents'
import { WrittenDesign } from './written-design'

/** The short path: all that a small change needs, on one screen. */
export function SpeedView(): ReactNode {
  const { plan, rules, repository, canEdit, send } = usePlan()
  const assessment = assess(plan)
  const next = nextStep(plan, rules.policy)
  return (
    <article aria-label="Quick plan" className="space-y-7">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-1 text-lg font-semibold">Quick plan</h2>
        <p className="mr-1 text-muted wrap-anywhere">for {repository.name}</p>
        {assessment && <LevelBadge level={assessment.complexity.level} of="complexity" />}
        {assessment && <LevelBadge level={assessment.risk.level} of="risk" />}
        {canEdit && (
          <div className="ml-auto flex gap-2">
            <UndoButtons />
            <ModelButton purpose="design" />
            <Button size="sm" variant="ghost" onClick={() => void send({ type: 'escalate' })}>
              Plan it in full
            </Button>
          </div>
        )}
      </div>
      <DomainQuestion />
      <RelatedPlans />
      <Conflicts conflicts={openConflicts(plan.scope)} />
      {plan.scope && (
        <TextSection field="scope.problem" title="Problem" placeholder="What is wrong or missing today?" />
      )}
      {plan.scope && (
        <TextSection
          field="scope.intendedBehavior"
          title="Intended behavior"
          placeholder="What will someone be able to see or do?"
        />
      )}
      {plan.design && <WrittenDesign />}
      <GuessNotice />
      {plan.design && <Units units={plan.design.units} />}
      {plan.design && <Precedents />}
      {!plan.design && (next.step === 'drafting' || next.step === 'running') && (
        <Skeleton label="Drafting the plan" rows={6} />
      )}
    </article>
  )
}
