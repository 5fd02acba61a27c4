import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { useSendAndOpen } from './use-send-and-open'

/** Left out while an offer is on show, which has the same choice among its three. */
export function SwitchByHand({ variant = 'ghost' }: { variant?: 'ghost' | 'secondary' }): ReactNode {
  const { plan, canEdit, unsaved } = usePlan()
  const sendAndOpen = useSendAndOpen()
  if (!canEdit || plan.interview?.offer) return null
  return (
    <Button
      size="sm"
      variant={variant}
      busy={unsaved.commands.some(({ type }) => type === 'switchToEngineering')}
      onClick={() => void sendAndOpen({ type: 'switchToEngineering' }, 'engineering')}
    >
      Switch to engineering mode
    </Button>
  )
}
