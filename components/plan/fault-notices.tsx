import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { lastGoodPhase } from '@/lib/engine/faults/recover'
import { ARTIFACT_NAMES, ARTIFACT_OF, PHASE_NAMES } from '@/lib/engine/plan/phases'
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
    <Notice tone="bad" title={`The ${ARTIFACT_NAMES[kind]} could not be drafted`} actions={resume}>
      <p>{failure}</p>
      {earlier && <p>The earlier steps’ work is kept.</p>}
    </Notice>
  )
}

function Warnings(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const { warnings } = plan.faults
  if (warnings.length === 0) return null
  return (
    <Notice tone="warn">
      <ul aria-label="Warnings" className="space-y-2">
        {warnings.map(({ trigger, recovery_attempted: recovery, suggestion }) => (
          <li key={trigger} className="flex items-start gap-2">
            <p className="min-w-0 flex-1">
              <span className="font-medium">{trigger}</span> {recovery} {suggestion}
            </p>
            {canEdit && (
              <IconButton
                label={`Dismiss: ${trigger}`}
                icon={X}
                className="-my-1 -mr-1"
                onClick={() => void send({ type: 'dismissWarning', trigger })}
              />
            )}
          </li>
        ))}
      </ul>
    </Notice>
  )
}

/** What stopped the plan, and the warnings that nobody has dismissed. */
export function FaultNotices(): ReactNode {
  return (
    <>
      <Stopped />
      <Warnings />
    </>
  )
}
