import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { PHASE_NAMES } from '@/lib/engine/plan/phases'
import { CARDS_A_PAGE, MOST_CARDS } from '@/lib/engine/search/board-filters'
import { useTextQuery } from '@/lib/client/use-text-query'
import { PlanCard, PlanRow, type BoardColumn } from './plan-card'

export function PhaseColumn({
  column: { phase, total, isMoreThanTotal, plans },
  asList,
  namesRepository,
}: {
  column: BoardColumn
  asList: boolean
  namesRepository: boolean
}): ReactNode {
  const [, setQuery] = useTextQuery([phase])
  const { slug } = useWorkspace()
  const Item = asList ? PlanRow : PlanCard
  if (asList && total === 0) return null
  return (
    <section
      aria-label={PHASE_NAMES[phase]}
      className={clsx(!asList && 'min-w-48 rounded-xl bg-sunken p-2 md:flex-1', total === 0 && 'max-md:hidden')}
    >
      <h2 className={asList ? 'border-b bg-sunken px-4 py-1.5 font-medium' : 'px-1 pb-1 font-medium'}>
        {PHASE_NAMES[phase]}{' '}
        <span className="ml-1 font-normal text-muted">{isMoreThanTotal ? `${total}+` : total}</span>
      </h2>
      <ul className={asList ? undefined : 'mt-1 space-y-2'}>
        {plans.map((plan) => (
          <li key={plan.key}>
            <Item workspace={slug} plan={plan} namesRepository={namesRepository} />
          </li>
        ))}
      </ul>
      {(isMoreThanTotal || total > plans.length) && plans.length < MOST_CARDS && (
        <Button
          size="sm"
          variant="ghost"
          className="m-2"
          onClick={() => setQuery({ [phase]: String(Math.min(plans.length + CARDS_A_PAGE, MOST_CARDS)) })}
        >
          Show more
        </Button>
      )}
    </section>
  )
}
