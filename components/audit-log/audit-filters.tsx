import type { ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Select } from '@/components/ui/field'
import { TypedFilter } from '@/components/ui/typed-filter'
import { useLoaded } from '@/lib/client/use-read'
import { dayBound, searchOf, type AuditQuery } from './audit-query'

export function AuditFilters({
  filters,
  onChange,
}: {
  filters: AuditQuery
  onChange: (filters: AuditQuery) => void
}): ReactNode {
  const { slug } = useWorkspace()
  const hydrated = useHydrated()
  const { people, kinds, plans } = useLoaded('auditChoices', { workspace: slug })

  const choice = (name: 'person' | 'kind' | 'plan', label: string, options: typeof people): ReactNode => {
    const value = filters[name] ?? ''
    const isListed = value === '' || options.some((option) => option.value === value)
    return (
      <Select
        aria-label={label}
        value={value}
        className="col-span-2 sm:w-40"
        onChange={(event) => onChange({ ...filters, [name]: event.target.value })}
      >
        <option value="">Any {name}</option>
        {(isListed ? options : [{ value, label: value }, ...options]).map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </Select>
    )
  }
  const date = (side: 'from' | 'to', label: string): ReactNode => (
    <label className="col-span-3 flex items-center gap-1.5 text-muted">
      {label}
      <TypedFilter
        type="date"
        max="9999-12-31"
        value={filters[side]?.slice(0, 10) ?? ''}
        onType={(day) => onChange({ ...filters, [side]: dayBound(day, side) })}
      />
    </label>
  )

  return (
    <fieldset
      aria-label="Filters"
      disabled={!hydrated}
      className="grid min-w-0 shrink-0 grid-cols-6 items-center gap-2 border-b px-4 py-2 sm:flex sm:flex-wrap"
    >
      <div className="col-span-6 sm:w-52">
        <TypedFilter
          type="search"
          aria-label="Search the log"
          placeholder="Search the log"
          value={filters.text ?? ''}
          onType={(text) => onChange({ ...filters, text })}
        />
      </div>
      {choice('person', 'Person', people)}
      {choice('kind', 'Kind', kinds)}
      {choice('plan', 'Plan', plans)}
      {date('from', 'From')}
      {date('to', 'To')}
      {searchOf(filters) && (
        <Button variant="ghost" className="col-span-6" onClick={() => onChange({})}>
          Clear filters
        </Button>
      )}
    </fieldset>
  )
}
