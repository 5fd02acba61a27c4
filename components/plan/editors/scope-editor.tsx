import type { ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { ApprovedDecisions } from '@/components/engineering/approved-decisions'
import { ScopeGaps } from '@/components/plan/coherence'
import { DomainQuestion } from '@/components/plan/discover/domain-question'
import { RelatedLearnings } from '@/components/plan/discover/related-learnings'
import { RelatedPlans } from '@/components/plan/discover/related-plans'
import { Requirements } from '@/components/plan/discover/requirements'
import { InlineSelect } from '@/components/plan/fields/inline-select'
import { CriterionList } from '@/components/plan/fields/line-lists'
import { MarkdownSection, TextSection } from '@/components/plan/fields/text-section'
import { useField } from '@/components/plan/fields/use-field'
import { Notice } from '@/components/ui/notice'
import { scopeFields, type Scope } from '@/lib/engine/artifacts/scope'
import { successCriteriaOf } from '@/lib/engine/coherence/coverage'
import { LIMITS } from '@/lib/engine/limits'
import { problemLength } from '@/lib/engine/plan/verify'

export function ScopeEditor({ scope }: { scope: Scope }): ReactNode {
  const domain = useField<Scope['domain']>('scope.domain')
  return (
    <>
      {scope.warnings.map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
      <DomainQuestion />
      <RelatedPlans />
      <TextSection
        field="scope.problem"
        title="Problem"
        hint={`${problemLength(scope.problem)} of ${LIMITS.problemCharacters} characters`}
        placeholder="What is wrong or missing today, and for whom?"
      />
      <TextSection
        field="scope.intendedBehavior"
        title="Intended behavior"
        placeholder="What will someone be able to see or do?"
      />
      <CommentedSection id="scope.successCriteria" title="Success criteria" hint="One to three, each measurable">
        <CriterionList field="scope.successCriteria" />
        <ScopeGaps />
        {successCriteriaOf({ scope }).length > 3 && (
          <Notice tone="warn">
            More than three criteria often means more than one change. Consider a second plan.
          </Notice>
        )}
      </CommentedSection>
      <ApprovedDecisions />
      <MarkdownSection
        field="scope.additionalContext"
        title="Additional context"
        placeholder="Constraints, links, earlier attempts"
      />
      <Requirements scope={scope} />
      <RelatedLearnings scope={scope} />
      <p className="text-xs text-muted">
        Kind of request:{' '}
        <InlineSelect
          label="Kind of request"
          value={domain.value}
          options={scopeFields.domain.options}
          onChange={domain.choose}
        />
      </p>
    </>
  )
}
