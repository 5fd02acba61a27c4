import { clsx } from 'clsx'
import { useId, type ReactNode } from 'react'

export function Section({
  title,
  hint,
  actions,
  minor = false,
  children,
}: {
  title: string
  hint?: ReactNode
  actions?: ReactNode
  /** A lighter heading, for the parts of a panel. */
  minor?: boolean
  children: ReactNode
}): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className={clsx('flex flex-wrap gap-x-2', minor ? 'items-baseline' : 'min-h-7 items-center')}>
        <h2 id={id} className={minor ? 'font-medium' : 'font-semibold'}>
          {title}
        </h2>
        {hint && <p className="text-xs text-muted">{hint}</p>}
        {actions && <div className="ml-auto flex items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  )
}
