import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'

const MOST_SUGGESTED = 4

/** Files that Research found and no unit lists. A draft names few files, so the next likeliest are a click away. */
export function SuggestedFiles({ onAdd }: { onAdd: (path: string) => void }): ReactNode {
  const { plan, canEdit } = usePlan()
  const planned = new Set(plan.design?.units.flatMap(({ files }) => files.map(({ path }) => path)))
  const found = new Set(plan.research?.patterns.map(({ citation }) => citation.path))
  const suggested = [...found].filter((path) => !planned.has(path)).slice(0, MOST_SUGGESTED)
  if (!canEdit || suggested.length === 0) return null
  return (
    <div className="flex flex-wrap items-center gap-1 pb-1 text-xs text-muted">
      <span className="mr-1">Also matched</span>
      {suggested.map((path) => (
        <button
          key={path}
          type="button"
          title={path}
          aria-label={`Also modify ${path}`}
          className="flex min-h-6 items-center gap-1 rounded-md border border-dashed border-line-strong px-1.5 font-mono wrap-anywhere hover:bg-hover hover:text-ink"
          onClick={() => onAdd(path)}
        >
          <Plus aria-hidden className="size-3 shrink-0" />
          {path.split('/').slice(-2).join('/')}
        </button>
      ))}
    </div>
  )
}
