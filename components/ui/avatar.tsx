import type { ReactNode } from 'react'
import { initialsOf } from './initials'

export function Avatar({ name, label = name }: { name: string; label?: string }): ReactNode {
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className="inline-flex size-6 shrink-0 items-center justify-center rounded-full border bg-hover text-xs font-medium tracking-tighter text-muted uppercase"
    >
      {initialsOf(name)}
    </span>
  )
}
