import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import { ButtonLink } from '@/components/ui/button'
import { Section } from '@/components/ui/section'
import { MATTERS } from '@/lib/engine/engineering/areas'
import { approvedDecisions, decisionLabel } from '@/lib/engine/engineering/engineering'
import { ReasonRows, Rows } from './grounds'

/** Read from the proposal itself, so that it holds whenever a decision was approved. */
export function ApprovedDecisions({ withReasons = false }: { withReasons?: boolean }): ReactNode {
  const decisions = approvedDecisions(usePlan().plan)
  const linkTo = useViewLink()
  if (decisions.length === 0) return null
  return (
    <Section
      title="Approved decisions"
      actions={
        <ButtonLink size="sm" variant="ghost" href={linkTo('engineering')}>
          Open the proposal
        </ButtonLink>
      }
    >
      <ul className="divide-y rounded-lg border">
        {decisions.map((decision) => (
          <li key={decision.number} className="space-y-2 p-3">
            <div>
              <p className="text-xs text-muted">
                <span className="font-mono">{decisionLabel(decision)}</span> · {MATTERS[decision.matter].name} ·
                approved by {decision.verdict?.by.name}
              </p>
              <p className="font-medium wrap-anywhere">{decision.choice}</p>
            </div>
            {withReasons && (
              <Rows>
                <ReasonRows of={decision} />
              </Rows>
            )}
          </li>
        ))}
      </ul>
    </Section>
  )
}
