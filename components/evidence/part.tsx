import { useId, type ReactNode } from 'react'
import { formatMatchCount, type Evidence, type SourceId } from '@/lib/engine/gates/evidence'

export const ROWS = 'divide-y overflow-hidden rounded-lg border'

export function Part({ title, hint, children }: { title: string; hint?: string; children: ReactNode }): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 id={id} className="font-medium">
          {title}
        </h2>
        {hint && <p className="text-xs text-muted">{hint}</p>}
      </div>
      {children}
    </section>
  )
}

/** "4", or "The best 10 of 100+" when the list is cut. */
export function listedOf({ sources }: Evidence, id: SourceId, listed: number): string {
  const matches = sources.find(({ source }) => source === id)?.matches ?? listed
  return matches > listed ? `The best ${listed} of ${formatMatchCount(matches)}` : String(listed)
}
