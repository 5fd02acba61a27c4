import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { useTextQuery } from '@/lib/client/use-text-query'
import { COLUMN_NAMES, type ColumnId } from '@/lib/engine/board/columns'
import { CARDS_A_PAGE, MOST_CARDS, RECENT_DAYS, type BoardFilters } from '@/lib/engine/search/board-filters'
import type { CardSetting, Column } from './card-parts'
import { PlanCard, PlanRow } from './plan-card'

const MEANINGS: Partial<Record<ColumnId, string>> = {
  planning: 'Plans that are being written or mended',
  review: 'Plans that wait for a teammate’s review or approval',
  ready: 'Checked plans that nobody has begun to build',
  building: 'Plans with a task that is begun',
  done: 'Plans that are finished',
}

export function BoardColumn({
  column: { id, total, isMoreThanTotal, plans },
  show,
  asList,
  setting,
}: {
  column: Column
  show: BoardFilters['show']
  asList: boolean
  setting: CardSetting
}): ReactNode {
  const [, setQuery] = useTextQuery([id])
  const Item = asList ? PlanRow : PlanCard
  if (asList && total === 0) return null
  // An abandoned plan is not done.
  const name = id === 'done' && plans.some(({ status }) => status !== 'done') ? 'Ended' : COLUMN_NAMES[id]
  return (
    <section
      aria-label={name}
      className={clsx(!asList && 'rounded-xl bg-sunken p-1.5 md:min-w-48 md:flex-1', total === 0 && 'max-md:hidden')}
    >
      <h2
        title={MEANINGS[id]}
        className={clsx('flex items-baseline gap-2 font-medium', asList ? 'border-b bg-sunken px-4 py-1.5' : 'p-1.5')}
      >
        {name} <span className="font-normal text-muted">{isMoreThanTotal ? `${total}+` : total}</span>
        {id === 'done' && show === 'current' && (
          <span className="ml-auto text-xs font-normal text-muted"> last {RECENT_DAYS} days</span>
        )}
      </h2>
      <ul className={asList ? undefined : 'space-y-1.5'}>
        {plans.map((plan) => (
          <li key={plan.key}>
            <Item plan={plan} setting={setting} />
          </li>
        ))}
      </ul>
      {(isMoreThanTotal || total > plans.length) && plans.length < MOST_CARDS && (
        <Button
          size="sm"
          variant="ghost"
          className="m-2"
          onClick={() => setQuery({ [id]: String(Math.min(plans.length + CARDS_A_PAGE, MOST_CARDS)) })}
        >
          Show more
        </Button>
      )}
    </section>
  )
}
