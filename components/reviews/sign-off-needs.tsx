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
  // Rules that ask the same people are one row.
  const rows = new Map<string, { who: string; isMet: boolean; paths: string[] }>()
  for (const need of needsOf(plan, rules)) {
    const [who, isMet] = [need.metBy?.name ?? whoSigns(need), need.metBy !== null]
    const key = `${String(isMet)} ${who}`
    rows.set(key, { who, isMet, paths: [...new Set([...(rows.get(key)?.paths ?? []), need.path])] })
  }
  if (rows.size === 0) return null
  return (
    <ul aria-label="Sign-offs needed" className="divide-y rounded-lg border">
      {[...rows].map(([key, { who, isMet, paths }]) => (
        <li key={key} className="flex items-center gap-3 px-3 py-2">
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p className="font-medium">{who}</p>
            <p className="text-xs text-muted">
              For <span className="font-mono">{listOf(paths)}</span>
            </p>
          </div>
          <Badge tone={isMet ? 'good' : 'neutral'} icon={isMet ? CircleCheck : Clock}>
            {isMet ? 'Signed off' : 'Not yet'}
          </Badge>
        </li>
      ))}
    </ul>
  )
}
