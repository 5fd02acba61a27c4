import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { levelName } from '@/components/plan/level-badge'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Select } from '@/components/ui/field'
import { useLoaded } from '@/lib/client/use-read'
import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { COMPLEXITY_LEVELS } from '@/lib/engine/assessment/complexity'
import type { BoardFilters } from '@/lib/engine/search/board-filters'
import { useTextQuery } from '@/lib/client/use-text-query'
import { BOARD_PARAMETERS, CLEARED, type FilterName } from './board-query'

const STATUS_NAMES: Record<BoardFilters['show'], string> = {
  open: 'Open',
  mine: 'Open and mine',
  ended: 'Ended',
  done: 'Done',
  abandoned: 'Abandoned',
  archived: 'Archived',
  superseded: 'Superseded',
  all: 'Open or ended',
}
const WAITING_NAMES: Record<NonNullable<BoardFilters['waiting']>, string> = {
  me: 'Waiting for me',
  anyone: 'Held up',
  drift: 'Code changed',
}

function Choice({
  name,
  label,
  value = '',
  any,
  options,
}: {
  name: FilterName
  label: string
  value: string | undefined
  any?: string
  options: (readonly [value: string, label: string])[]
}): ReactNode {
  const [, setQuery] = useTextQuery(BOARD_PARAMETERS)
  const isListed = value === '' || options.some(([option]) => option === value)
  return (
    <Select
      aria-label={label}
      value={value}
      className={clsx('h-7! text-xs! md:field-sizing-content md:max-w-48', value === '' && 'text-muted!')}
      onChange={({ target }) => setQuery({ [name]: target.value })}
    >
      {any && <option value="">{any}</option>}
      {!isListed && <option value={value}>No longer here</option>}
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </Select>
  )
}

export function FilterBar({
  filters,
  isFiltered,
  className,
}: {
  filters: BoardFilters
  isFiltered: boolean
  className?: string
}): ReactNode {
  const [, setQuery] = useTextQuery(BOARD_PARAMETERS)
  const { slug: workspace } = useWorkspace()
  const hydrated = useHydrated()
  const repositories = useLoaded('repositories', { workspace })
  const members = useLoaded('members', { workspace })
  return (
    <fieldset
      aria-label="Filters"
      disabled={!hydrated}
      className={clsx('grid min-w-0 shrink-0 grid-cols-2 gap-2 border-b px-4 py-2 md:flex md:flex-wrap', className)}
    >
      <Choice name="show" label="Status" value={filters.show} options={Object.entries(STATUS_NAMES)} />
      {repositories.length > 1 && (
        <Choice
          name="repository"
          label="Repository"
          any="Any repository"
          value={filters.repositoryId}
          options={repositories.map(({ id, name }) => [id, name])}
        />
      )}
      <Choice
        name="person"
        label="Person"
        any="Anyone"
        value={filters.personId}
        options={members.map(({ id, name }) => [id, name])}
      />
      <Choice
        name="waiting"
        label="Waiting"
        any="Waiting or not"
        value={filters.waiting}
        options={Object.entries(WAITING_NAMES)}
      />
      <Choice
        name="complexity"
        label="Complexity"
        any="Any complexity"
        value={filters.complexity}
        options={COMPLEXITY_LEVELS.map(({ level }) => [level, `${levelName(level)} complexity`])}
      />
      <Choice
        name="risk"
        label="Risk"
        any="Any risk"
        value={filters.risk}
        options={RISK_LEVELS.map((level) => [level, `${levelName(level)} risk`])}
      />
      {isFiltered && (
        <Button size="sm" variant="ghost" className="col-span-2" onClick={() => setQuery(CLEARED)}>
          Clear filters
        </Button>
      )}
    </fieldset>
  )
}
