import { CircleCheck, Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { needsOf, type Need } from '@/lib/engine/reviews/signers'
import { listOf } from '@/lib/text/wording'

function whoSigns({ rule, signers, standIn }: Need): string {
  const names = signers?.map(({ name }) => name).join(' or ') ?? 'Any other member'
  if (standIn === 'author') return `${names}, because the rule names the plan’s author`
  return standIn ? `${names}, because ${listOf(rule.members.map(({ name }) => name))} can no longer sign off` : names
}

/** Whose sign-off each of the repository's rules asks of this plan, and which have been given. */
export function SignOffNeeds(): ReactNode {
  const { plan, rules } = usePlan()
  const needs = needsOf(plan, rules)
  if (needs.length === 0) return null
  return (
    <ul aria-label="Sign-offs needed" className="divide-y rounded-lg border">
      {needs.map((need) => (
        <li key={need.rule.id} className="flex items-center gap-3 px-3 py-2">
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p className="font-medium">{need.metBy?.name ?? whoSigns(need)}</p>
            <p className="text-xs text-muted">
              For <span className="font-mono">{need.path}</span>
            </p>
          </div>
          <Badge tone={need.metBy ? 'good' : 'neutral'} icon={need.metBy ? CircleCheck : Clock}>
            {need.metBy ? 'Signed off' : 'Not yet'}
          </Badge>
        </li>
      ))}
    </ul>
  )
}
