import type { ReactNode } from 'react'
import { InlineSelect } from '@/components/plan/fields/inline-select'
import { CriterionList } from '@/components/plan/fields/line-lists'
import { MarkdownSection, TextSection } from '@/components/plan/fields/text-section'
import { useField } from '@/components/plan/fields/use-field'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { scopeFields, type Scope } from '@/lib/engine/artifacts/scope'
import { LIMITS } from '@/lib/engine/limits'
import { problemLength } from '@/lib/engine/plan/verify'
import { SourceLink } from './source-link'

function Found({
  title,
  path,
  badge,
  children,
}: {
  title: string
  path: string
  badge?: string
  children: string
}): ReactNode {
  const { plan } = usePlan()
  return (
    <li className="space-y-0.5 p-3">
      <p className="flex flex-wrap items-center gap-2 font-medium">
        {title} {badge && <Badge>{badge}</Badge>}
      </p>
      <p className="wrap-anywhere">{children}</p>
      <SourceLink path={path} commit={plan.drafting.scope.commit} />
    </li>
  )
}

export function ScopeEditor({ scope }: { scope: Scope }): ReactNode {
  const domain = useField<Scope['domain']>('scope.domain')
  return (
    <>
      {scope.warnings.map((warning) => (
        <Notice key={warning} tone="warn" title={warning} />
      ))}
      <TextSection
        field="scope.problem"
        title="Problem"
        hint={`${problemLength(scope.problem)} of ${LIMITS.problemCharacters} characters`}
        placeholder="What is wrong or missing today, and for whom?"
      />
      <TextSection
        field="scope.intendedBehavior"
        title="Intended behaviour"
        placeholder="What will someone be able to see or do?"
      />
      <Section title="Success criteria" hint="One to three, each measurable">
        <CriterionList field="scope.successCriteria" />
        {scope.successCriteria.length > 3 && (
          <Notice tone="warn">
            More than three criteria often means more than one change. Consider a second plan.
          </Notice>
        )}
      </Section>
      <MarkdownSection
        field="scope.additionalContext"
        title="Additional context"
        placeholder="Constraints, links, earlier attempts"
      />
      {scope.requirements.length > 0 && (
        <Section title="Requirements found" hint="In the repository’s docs">
          <ul className="divide-y rounded-lg border">
            {scope.requirements.map(({ path, title, excerpt }) => (
              <Found key={path} path={path} title={title}>
                {excerpt}
              </Found>
            ))}
          </ul>
        </Section>
      )}
      {scope.learnings.length > 0 && (
        <Section title="Related learnings">
          <ul className="divide-y rounded-lg border">
            {scope.learnings.map(({ path, title, summary, relevance }) => (
              <Found key={path} path={path} title={title} badge={relevance}>
                {summary}
              </Found>
            ))}
          </ul>
        </Section>
      )}
      {scope.learningGaps.length > 0 && (
        <Section title="Learning gaps">
          <ul className="list-disc space-y-1 pl-5">
            {scope.learningGaps.map((gap) => (
              <li key={gap.domain}>
                <span className="font-medium">{gap.domain}:</span> {gap.followUp}
              </li>
            ))}
          </ul>
        </Section>
      )}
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
