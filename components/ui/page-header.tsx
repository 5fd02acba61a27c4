import type { ReactNode } from 'react'

export function PageHeader({ title, children }: { title: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <header className="sticky top-0 z-10 flex min-h-12 shrink-0 flex-wrap items-center gap-2 border-b bg-canvas px-4 py-2">
      <h1 className="mr-auto min-w-0 font-medium">{title}</h1>
      {children}
    </header>
  )
}
