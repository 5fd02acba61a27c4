import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { EngineeringPitch } from './engineering-pitch'
import { useSendAndOpen } from './use-send-and-open'

/** Says what engineering mode is, then offers it. Left out while an offer is on show, which has the same choice among its three. */
export function SwitchByHand(): ReactNode {
  const { plan, canEdit, unsaved } = usePlan()
  const sendAndOpen = useSendAndOpen()
  if (!canEdit || plan.interview?.offer) return null
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t pt-3">
      <p className="min-w-56 flex-1 text-xs text-muted">
        Unsure about the technical side? <EngineeringPitch />
      </p>
      <Button
        size="sm"
        busy={unsaved.commands.some(({ type }) => type === 'switchToEngineering')}
        onClick={() => void sendAndOpen({ type: 'switchToEngineering' }, 'engineering')}
      >
        Switch to engineering mode
      </Button>
    </div>
  )
}
