import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'

export function InlineSelect<Value extends string | number>({
  label,
  value,
  options,
  nameOf = String,
  className,
  onChange,
}: {
  label: string
  value: Value
  options: readonly Value[]
  nameOf?: (value: Value) => string
  className?: string
  onChange: (value: Value) => void
}): ReactNode {
  const { canEdit } = usePlan()
  return (
    <select
      aria-label={label}
      value={value}
      disabled={!canEdit}
      className={clsx(
        'h-7 shrink-0 rounded-md appearance-none bg-canvas pr-5 pl-2 text-xs font-medium text-muted enabled:select-arrow enabled:hover:bg-hover',
        className,
      )}
      onChange={({ target }) => onChange(options[target.selectedIndex] ?? value)}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {nameOf(option)}
        </option>
      ))}
    </select>
  )
}
