import { toast } from 'sonner'
import type { Mending } from '@/components/evidence/review-rows'
import { usePlan } from '@/components/plan/plan-context'
import { dismissalKey } from '@/lib/engine/gates/review'

/** Undefined for someone who cannot edit the plan. */
export function useMending(): Mending | undefined {
  const { canEdit, send } = usePlan()
  if (!canEdit) return undefined
  return {
    mend: (unitId, { remove, add }) => void send({ type: 'mendFiles', unitId, remove, add }),
    dismiss(finding) {
      const set = (dismissed: boolean): void =>
        void send({ type: 'dismissFinding', key: dismissalKey(finding), dismissed })
      set(true)
      toast(`${'standing' in finding ? 'Kept' : 'Left out'} ${finding.path}.`, {
        action: { label: 'Undo', onClick: () => set(false) },
      })
    },
  }
}
