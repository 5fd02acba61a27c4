import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { whyCannotSignOff, whySignOff } from '@/lib/engine/reviews/sign-off'

/** Where the plan's sign-off stands, if it has one or will need one. */
export function SignOffNotice(): ReactNode {
  const { plan, rules, me } = usePlan()
  const { signOff, signOffDue } = plan.reviewing
  const why = whySignOff(plan, rules.policy)
  if (signOff && !signOff.isVoid) {
    return (
      <Notice tone="good" title={`Signed off by ${signOff.by.name}${signOff.selfApproved ? ' (self-approved)' : ''}`}>
        <p>
          Revision {signOff.revision}, <Time at={signOff.at} />. Any change to the text voids it.
        </p>
      </Notice>
    )
  }
  if (why === null) return null
  const voided = signOff && `${signOff.by.name}’s sign-off is void, because the plan changed afterwards.`
  const later =
    plan.phase === 'complete'
      ? 'This one is past that point, and needs it only if its text changes.'
      : 'It is asked for after the last gate.'
  return (
    <Notice tone={signOffDue ? 'warn' : 'neutral'} title={signOffDue ? 'Waiting for a sign-off' : undefined}>
      {why} {voided} {signOffDue ? whyCannotSignOff(plan, me.id, rules) : later}
    </Notice>
  )
}
