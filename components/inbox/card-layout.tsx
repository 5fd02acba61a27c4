import { clsx } from 'clsx'
import type { ReactNode } from 'react'

export interface CardProps {
  /** The inbox item's own id. The card finds the rest with `usePlan`, and renders nothing if that is gone. */
  id: string
}

/** What there is to decide, with its evidence beside it, or below it on a narrow screen. */
export function CardLayout({ evidence, children }: { evidence?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={clsx('grid', evidence && 'lg:grid-cols-2')}>
      <div className="min-w-0 space-y-3 p-4">{children}</div>
      {evidence && <div className="min-w-0 space-y-3 border-t p-4 lg:border-t-0 lg:border-l">{evidence}</div>}
    </div>
  )
}
