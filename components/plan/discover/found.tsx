import type { ReactNode } from 'react'

/** A row for something that the draft came across: what it is called, what it says, and where it is. */
export function Found({
  title,
  badge,
  source,
  children,
}: {
  title: string
  badge?: ReactNode
  source: ReactNode
  children: string
}): ReactNode {
  return (
    <li className="space-y-0.5 p-3">
      <p className="flex flex-wrap items-center gap-2 font-medium wrap-anywhere">
        {title} {badge}
      </p>
      <p className="wrap-anywhere">{children}</p>
      {source}
    </li>
  )
}
