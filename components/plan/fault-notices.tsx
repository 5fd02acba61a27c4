import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { lastGoodPhase } from '@/lib/engine/faults/recover'
import { ARTIFACT_NAMES, ARTIFACT_OF, PHASE_NAMES } from '@/lib/engine/plan/plan'
import { usePlan } from './plan-context'

function Stopped(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const { phase } = plan
  if (phase === 'complete') return null
  const kind = ARTIFACT_OF[phase]
  const { failure } = plan.drafting[kind]
  if (failure === null || plan[kind] !== null) return null
  const earlier = lastGoodPhase(phase)
  const resume = canEdit && earlier && (
    <Button size="sm" onClick={() => void send({ type: 'revisit', phase: earlier })}>
      Resume from {PHASE_NAMES[earlier]}
    </Button>
  )
  return (
    <Notice tone="bad" title={`${PHASE_NAMES[phase]} stopped: the ${ARTIFACT_NAMES[kind]} failed`} actions={resume}>
      <p>{failure}</p>
      {earlier && <p>Everything up to {PHASE_NAMES[earlier]} is kept.</p>}
    </Notice>
  )
}

/** What stopped the plan, and the warnings that nobody has dismissed. */
export function FaultNotices(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  return (
    <>
      <Stopped />
      {plan.faults.warnings.map(({ trigger, recovery_attempted: recovery, suggestion }) => (
        <Notice
          key={trigger}
          tone="warn"
          title={trigger}
          actions={
            canEdit && (
              <Button size="sm" onClick={() => void send({ type: 'dismissWarning', trigger })}>
                Dismiss
              </Button>
            )
          }
        >
          {recovery} {suggestion}
        </Notice>
      ))}
    </>
  )
}
