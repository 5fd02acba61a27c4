import { useId, type ReactNode } from 'react'

export function Section({
  title,
  hint,
  actions,
  children,
}: {
  title: string
  hint?: ReactNode
  actions?: ReactNode
  children: ReactNode
}): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className="flex min-h-7 flex-wrap items-center gap-x-2">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {hint && <p className="text-xs text-muted">{hint}</p>}
        {actions && <div className="ml-auto flex items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  )
}
