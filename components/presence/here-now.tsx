import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Avatar } from '@/components/ui/avatar'
import type { Present } from '@/lib/engine/live/presence'
import { findField } from '@/lib/engine/plan/fields'
import { useOthers } from './use-others'

const SHOWN = { onPhone: 2, otherwise: 4 }

function More({ lines, className }: { lines: string[]; className: string }): ReactNode {
  if (lines.length === 0) return null
  return (
    <span aria-hidden title={lines.join('\n')} className={className}>
      +{lines.length}
    </span>
  )
}

/** Shows who else has the plan on screen. */
export function HereNow(): ReactNode {
  const { plan } = usePlan()
  const others = useOthers()
  if (others.length === 0) return null

  function whereabouts({ name, fields: [field] }: Present): string {
    const place = field === undefined ? undefined : findField(plan, field)?.description
    return place === undefined ? `${name} is here` : `${name} is in ${place}`
  }
  return (
    <div className="flex items-center gap-1 text-xs text-muted">
      <ul aria-label="Here now" className="flex gap-1">
        {others.map((person, index) => (
          <li
            key={person.id}
            className={clsx(
              'flex rounded-full ring ring-accent',
              index >= SHOWN.onPhone && 'max-sm:sr-only',
              index >= SHOWN.otherwise && 'sr-only',
            )}
          >
            <Avatar name={person.name} label={whereabouts(person)} />
          </li>
        ))}
      </ul>
      <More lines={others.slice(SHOWN.onPhone).map(whereabouts)} className="sm:hidden" />
      <More lines={others.slice(SHOWN.otherwise).map(whereabouts)} className="max-sm:hidden" />
    </div>
  )
}
