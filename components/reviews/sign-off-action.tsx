import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { whyCannotSignOff } from '@/lib/engine/reviews/sign-off'
import { useReviewDrawer } from './use-review-drawer'

/** What each person can do while a plan waits for its sign-off. */
export function SignOffAction({ returned }: { returned: boolean }): ReactNode {
  const { plan, rules, me, send } = usePlan()
  const [, setOpen] = useReviewDrawer()
  const maySign = whyCannotSignOff(plan, me.id, rules) === null
  return (
    <>
      <Button variant={maySign && !returned ? 'primary' : 'secondary'} onClick={() => setOpen(true)}>
        {maySign ? 'Sign off…' : 'Open the reviews'}
      </Button>
      {returned && (
        <Button variant="primary" onClick={() => void send({ type: 'askForSignOffAgain' })}>
          Ask for the sign-off again
        </Button>
      )}
    </>
  )
}
