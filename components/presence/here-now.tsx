import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Avatar } from '@/components/ui/avatar'
import type { Present } from '@/lib/engine/live/presence'
import { findField } from '@/lib/engine/plan/fields'
import { useOthers } from './use-others'

const MOST_SHOWN = 4

/** Shows who else has the plan on screen. */
export function HereNow(): ReactNode {
  const { plan } = usePlan()
  const others = useOthers()
  if (others.length === 0) return null

  function whereabouts({ name, fields: [field] }: Present): string {
    const place = field === undefined ? undefined : findField(plan, field)?.description
    return place === undefined ? `${name} is here` : `${name} is in ${place}`
  }
  const rest = others.slice(MOST_SHOWN).map(whereabouts).join('\n')
  return (
    <ul aria-label="Here now" className="flex items-center gap-1">
      {others.slice(0, MOST_SHOWN).map((person) => (
        <li key={person.id} className="flex rounded-full ring ring-accent">
          <Avatar name={person.name} label={whereabouts(person)} />
        </li>
      ))}
      {rest && (
        <li title={rest} className="text-xs text-muted">
          <span aria-hidden>+{others.length - MOST_SHOWN}</span>
          <span className="sr-only">{rest}</span>
        </li>
      )}
    </ul>
  )
}
