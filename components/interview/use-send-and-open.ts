import { useRouter } from 'next/navigation'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import type { CommandInput } from '@/lib/engine/plan/decide'

/** Sends a command and, once it is accepted, opens the screen that it leads to. */
export function useSendAndOpen(): (command: CommandInput, view: 'interview' | 'engineering') => Promise<void> {
  const { send } = usePlan()
  const router = useRouter()
  const linkTo = useViewLink()
  return async (command, view) => {
    if ((await send(command)) === null) router.push(linkTo(view))
  }
}
