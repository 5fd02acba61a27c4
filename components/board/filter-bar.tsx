import { clsx } from 'clsx'
import { useState, type ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { levelName } from '@/components/plan/level-badge'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Select } from '@/components/ui/field'
import { useLoaded } from '@/lib/client/use-read'
import { useTextQuery } from '@/lib/client/use-text-query'
import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { COMPLEXITY_LEVELS } from '@/lib/engine/assessment/complexity'
import { PLAN_PRIORITY_NAMES } from '@/lib/engine/board/priority'
import { roleAllows } from '@/lib/engine/roles'
import { NO_OWNER, SOON_DAYS, type BoardFilters } from '@/lib/engine/search/board-filters'
import { BOARD_PARAMETERS, CLEARED, type BoardParameter } from './board-query'

type Names<Filter extends keyof BoardFilters> = Record<NonNullable<BoardFilters[Filter]> & string, string>
type Option = readonly [value: string, label: string]

const STATUS_NAMES: Names<'show'> = {
  current: 'Current plans',
  open: 'Open plans',
  mine: 'My open plans',
  done: 'Done',
  abandoned: 'Abandoned',
  archived: 'Archived',
  superseded: 'Superseded',
  ended: 'All ended plans',
  all: 'All plans',
}
const TARGET_NAMES: Names<'target'> = {
  overdue: 'Overdue',
  soon: `Overdue or due in ${SOON_DAYS} days`,
  set: 'With a target date',
  none: 'No target date',
}
const WAITING_NAMES: Names<'waiting'> = {
  me: 'Waiting for me',
  anyone: 'Waiting for someone',
  drift: 'Code changed',
}
const SORT_NAMES: Names<'sort'> = {
  priority: 'Sort by priority',
  target: 'Sort by target date',
  waiting: 'Sort by longest wait',
  owner: 'Sort by owner',
  changed: 'Sort by last change',
}

function Choice({
  name,
  label,
  value = '',
  any,
  options,
  className,
}: {
  name: BoardParameter
  label: string
  value: string | undefined
  any?: string
  options: Option[]
  className?: string
}): ReactNode {
  const [, setQuery] = useTextQuery(BOARD_PARAMETERS)
  const isListed = value === '' || options.some(([option]) => option === value)
  return (
    <Select
      aria-label={label}
      value={value}
      className={clsx('h-7! text-xs! md:field-sizing-content md:max-w-48', value === '' && 'text-muted!', className)}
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

/** Those that are seldom wanted. */
function MoreFilters({ filters: { personId, complexity, risk } }: { filters: BoardFilters }): ReactNode {
  const { slug: workspace } = useWorkspace()
  const members = useLoaded('members', { workspace })
  return (
    <>
      <Choice
        name="person"
        label="Person involved"
        any="Anyone involved"
        value={personId}
        options={members.map(({ id, name }) => [id, `${name} is involved`])}
      />
      <Choice
        name="complexity"
        label="Complexity"
        any="Any complexity"
        value={complexity}
        options={COMPLEXITY_LEVELS.map(({ level }) => [level, `${levelName(level)} complexity`])}
      />
      <Choice
        name="risk"
        label="Risk"
        any="Any risk"
        value={risk}
        options={RISK_LEVELS.map((level) => [level, `${levelName(level)} risk`])}
      />
    </>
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
  const owners = useLoaded('members', { workspace }).filter(({ role }) => roleAllows(role, 'member'))
  const usesMore = Boolean(filters.personId ?? filters.complexity ?? filters.risk)
  const [showsMore, setShowsMore] = useState(usesMore)
  return (
    <fieldset
      aria-label="Filters"
      disabled={!hydrated}
      className={clsx('grid min-w-0 shrink-0 grid-cols-2 gap-1.5 border-b px-4 py-2 md:flex md:flex-wrap', className)}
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
        name="owner"
        label="Owner"
        any="Any owner"
        value={filters.ownerId}
        options={[...owners.map(({ id, name }): Option => [id, name]), [NO_OWNER, 'No owner']]}
      />
      <Choice
        name="priority"
        label="Priority"
        any="Any priority"
        value={filters.priority}
        options={Object.entries(PLAN_PRIORITY_NAMES)}
      />
      <Choice
        name="target"
        label="Target date"
        any="Any date"
        value={filters.target}
        options={Object.entries(TARGET_NAMES)}
      />
      <Choice
        name="waiting"
        label="Needs attention"
        any={filters.waiting ? 'Do not filter by this' : 'Needs attention…'}
        value={filters.waiting}
        options={Object.entries(WAITING_NAMES)}
      />
      {showsMore || usesMore ? (
        <MoreFilters filters={filters} />
      ) : (
        <Button size="sm" variant="ghost" onClick={() => setShowsMore(true)}>
          More filters
        </Button>
      )}
      {isFiltered && (
        <Button size="sm" variant="ghost" onClick={() => setQuery(CLEARED)}>
          Clear filters
        </Button>
      )}
      <Choice
        name="sort"
        label="Order"
        value={filters.sort}
        options={Object.entries(SORT_NAMES)}
        className="md:ml-auto"
      />
    </fieldset>
  )
}
