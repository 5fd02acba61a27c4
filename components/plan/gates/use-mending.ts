import { toast } from 'sonner'
import type { Mending } from '@/components/evidence/review-rows'
import { useSteps } from '@/components/plan/fields/use-steps'
import { usePlan } from '@/components/plan/plan-context'
import { dismissalKey } from '@/lib/engine/gates/review'

/** Undefined for someone who cannot edit the plan. */
export function useMending(): Mending | undefined {
  const { canEdit, send } = usePlan()
  const { perform } = useSteps()
  if (!canEdit) return undefined
  return {
    mend(unitId, { remove, add }) {
      const command = { type: 'mendFiles', unitId, remove, add } as const
      if (!remove) void send(command)
      else void perform(command, { name: 'the removal of the file', done: `Removed ${remove.path}.` })
    },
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
