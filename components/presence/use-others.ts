import { usePlan } from '@/components/plan/plan-context'
import { usePresence } from '@/lib/client/live/use-presence'
import type { Present } from '@/lib/engine/live/presence'

/** The other people who have this plan on screen. */
export function useOthers(): Present[] {
  const { workspace, plan, me } = usePlan()
  return usePresence(workspace, plan.key).filter(({ id }) => id !== me.id)
}
