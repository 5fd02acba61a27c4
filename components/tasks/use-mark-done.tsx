import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { openWork } from '@/lib/engine/tasks/actual-work'

/** Marks the plan as done. While some of its work is not merged, the dialog says what and asks first. */
export function useMarkDone(): [markDone: () => void, dialog: ReactNode] {
  const { plan, send } = usePlan()
  const [isAsking, setAsking] = useState(false)
  function finish(): void {
    setAsking(false)
    void send({ type: 'end', as: 'done' })
  }
  const dialog = isAsking && (
    <ConfirmDialog
      title="Close the plan before its work is merged?"
      description={[...openWork(plan), 'The plan and the audit log will record this.'].join(' ')}
      confirmLabel="Close it anyway"
      onConfirm={finish}
      onClose={() => setAsking(false)}
    />
  )
  return [() => (openWork(plan).length > 0 ? setAsking(true) : finish()), dialog]
}
