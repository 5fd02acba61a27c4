import { clsx } from 'clsx'
import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={clsx('size-4 shrink-0 animate-spin text-muted', className)} />
}

export function Skeleton({ label, rows = 4 }: { label: string; rows?: number }): ReactNode {
  return (
    <div role="status" aria-label={label} className="animate-pulse space-y-3">
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className={clsx('h-4 rounded bg-hover', ['w-1/3', 'w-full', 'w-5/6', 'w-2/3'][row % 4])} />
      ))}
    </div>
  )
}

/** `share` runs from 0 to 1; null when the end is not known. */
export function ProgressBar({
  label,
  share,
  className,
}: {
  label: string
  share: number | null
  className?: string
}): ReactNode {
  const percent = share === null ? undefined : Math.round(share * 100)
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={clsx('h-1 overflow-hidden rounded-full bg-line', className)}
    >
      <div
        className={clsx('h-full rounded-full bg-accent transition-[width]', share === null && 'animate-pulse')}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  )
}
