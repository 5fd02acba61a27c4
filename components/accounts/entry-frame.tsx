import type { ReactNode } from 'react'

/** The frame of every page outside a workspace. */
export function EntryFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center bg-sunken px-4 pt-[9vh] pb-12">
      <p className="mb-6 flex items-center gap-2 text-base font-semibold">
        <img src="/icon.svg" alt="" loading="lazy" width={24} height={24} />
        Groundplan
      </p>
      <div className="w-full max-w-sm space-y-5 rounded-xl border bg-raised p-6">{children}</div>
    </main>
  )
}

export function EntryHeading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="space-y-1 wrap-anywhere">
      <h1 className="text-lg font-semibold">{title}</h1>
      {children && <p className="text-muted">{children}</p>}
    </div>
  )
}

export function EntryFootnote({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="border-t pt-4 text-xs wrap-anywhere text-muted *:font-medium *:text-ink *:underline *:underline-offset-2">
      {children}
    </p>
  )
}
