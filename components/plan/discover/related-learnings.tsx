import type { ReactNode } from 'react'
import { SourceLink } from '@/components/plan/editors/source-link'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Link } from '@/components/ui/link'
import { Section } from '@/components/ui/section'
import { paths } from '@/lib/client/paths'
import type { Learning, Scope } from '@/lib/engine/artifacts/scope'
import { Found } from './found'

function Origin({ learning: { path, savedIn } }: { learning: Learning }): ReactNode {
  const { plan, workspace } = usePlan()
  if (!savedIn) return <SourceLink path={path} commit={plan.drafting.scope.commit} />
  return (
    <Link
      className="text-xs text-muted hover:text-ink hover:underline"
      href={paths.plan(workspace, savedIn, 'research')}
    >
      Saved in {savedIn}
    </Link>
  )
}

export function RelatedLearnings({ scope: { learnings, learningGaps } }: { scope: Scope }): ReactNode {
  return (
    <>
      {learnings.length > 0 && (
        <Section title="Related learnings">
          <ul className="divide-y rounded-lg border">
            {learnings.map((learning) => (
              <Found
                key={learning.path}
                title={learning.title}
                badge={<Badge>{learning.relevance}</Badge>}
                source={<Origin learning={learning} />}
              >
                {learning.summary}
              </Found>
            ))}
          </ul>
        </Section>
      )}
      {learningGaps.length > 0 && (
        <Section title="Learning gaps">
          <ul className="list-disc space-y-1 pl-5">
            {learningGaps.map(({ domain, followUp }) => (
              <li key={domain}>
                <span className="font-medium">{domain}:</span> {followUp}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  )
}
