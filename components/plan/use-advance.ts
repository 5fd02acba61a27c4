import { toast } from 'sonner'
import { designTextKey } from '@/components/plan/editors/markdown/design-text-key'
import { useIsSending, useKeptText } from '@/lib/client/use-kept-text'
import { usePlan } from './plan-context'

/** Moves the plan on, unless its checks would pass a Design that lacks what was typed into its Markdown. */
export function useAdvance(): (options?: { rerun: true }) => void {
  const { plan, send } = usePlan()
  const key = designTextKey(plan)
  const [typed] = useKeptText(key)
  const isSending = useIsSending(key)
  return (options) => {
    if (typed === '' || isSending) void send({ type: 'advance', from: plan.phase, ...options })
    else toast.error('Save or discard your changes to the Design’s Markdown before you continue.', { id: key })
  }
}
